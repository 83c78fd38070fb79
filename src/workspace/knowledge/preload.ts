import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { newestKnowledge } from "./live-index.js";

/** Fewer are indexed too quickly for a visitor to notice. */
const LEAST_PASSAGES = 1000;
/** A host of many workspaces must not fill its memory with those that nobody visits. */
const MOST_WORKSPACES = 5;

/** Indexes the largest knowledge bases at the start, so that their first visitors need not wait for it. */
export async function preloadKnowledge(services: Services): Promise<void> {
  const largest = await services.store.db
    .selectFrom("knowledge_sources")
    .select("workspace_id")
    .groupBy("workspace_id")
    .having(({ fn }) => fn.sum("passage_count"), ">=", LEAST_PASSAGES)
    .orderBy(({ fn }) => fn.sum("passage_count"), "desc")
    .limit(MOST_WORKSPACES)
    .execute();
  for (const { workspace_id } of largest) {
    if (services.lifetime.stopping.aborted) return;
    await newestKnowledge(services, await currentWorkspace(services, workspace_id));
  }
}
