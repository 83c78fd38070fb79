import { setTimeout as sleep } from "node:timers/promises";
import type { SearchResult } from "../../api/knowledge.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { newestKnowledge } from "./live-index.js";

/** After this, words alone are matched: the embedding model may still be on its way. */
const VECTOR_WAIT_MS = 2000;

/** The passages that a turn would be given for this message. */
export async function searchKnowledge(services: Services, workspaceId: string, text: string): Promise<SearchResult> {
  const knowledge = await newestKnowledge(services, await currentWorkspace(services, workspaceId));
  const embedding = services.settings.embedder?.embed([text], "query").catch(() => undefined);
  const vectors = await Promise.race([embedding, sleep(VECTOR_WAIT_MS, undefined, { ref: false })]);
  const query = { text, vector: vectors?.[0] };
  const { candidatesFor } = await import("../../assistant/knowledge/candidates.js");
  const data = knowledge.search(query);
  const others = candidatesFor(knowledge, [query]).filter(({ text }) => !data.some((shown) => shown.text === text));
  return { data, loose: others.map(({ isLoose: _, ...passage }) => passage) };
}
