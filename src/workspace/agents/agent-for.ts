import type { WidgetSettings } from "../../api/agents.js";
import type { AssistantOptions } from "../../assistant/options.js";
import { createModel } from "../../models/index.js";
import type { Model } from "../../models/model.js";
import type { Suggestions } from "../../protocol/suggested-questions.js";
import { readDefinitions } from "../definitions.js";
import { knowledgeOf } from "../knowledge/live-index.js";
import type { Services } from "../services.js";
import { derivedFromWorkspace } from "../settings/current.js";
import type { Workspace } from "../settings/workspace.js";
import { toolsOf } from "../tools/workspace-tools.js";
import { storedModel } from "./model.js";
import { watchedModel } from "./model-health.js";
import { type AgentRow, defaultAgentId, definitionOf, pickAgent, readAgentRows } from "./stored-agent.js";

export interface ReadyAgent {
  agent: { id: string; name: string; publicId: string; widget: WidgetSettings } & Suggestions;
  options: Omit<AssistantOptions, "toolbox" | "approvals">;
  /** The events that go to webhooks alone. */
  keptFromPage: ReadonlySet<string>;
}

interface Entry {
  id: string;
  name: string;
  /** New with every save of the agent. */
  sealed: string;
  model?: Model;
  ready: ReadyAgent;
}

/** Gives the same object until the workspace's configuration or its knowledge index changes. */
export async function agentFor(services: Services, workspace: Workspace, nameOrId?: string): Promise<ReadyAgent> {
  const entry = pickAgent(await agentsOf(services, workspace), nameOrId ?? defaultAgentId(workspace.id));
  const knowledge = await knowledgeOf(services, workspace);
  const { ready } = entry;
  if (ready.options.knowledge !== knowledge) entry.ready = { ...ready, options: { ...ready.options, knowledge } };
  return entry.ready;
}

const agentsOf = derivedFromWorkspace<Entry[]>(async (services, workspace, last) => {
  const { store, settings } = services;
  const { offered, withheld } = (await toolsOf(services, workspace)).toolbox.survey({ channel: "test" });
  const tools = new Set([...offered, ...withheld.map(({ tool }) => tool)].map(({ name }) => name));
  const events = await readDefinitions(store.db, "events", workspace.id);
  const keptFromPage = new Set(events.filter(({ to }) => to === "webhook").map(({ name }) => name));
  const shared = {
    screens: await readDefinitions(store.db, "screens", workspace.id),
    events,
    limits: {
      messageCharacters: settings.limits.message_characters,
      turnMs: settings.limits.turn_seconds * 1000,
      outputTokens: settings.limits.turn_output_tokens,
    },
  };

  return (await readAgentRows(store, store.db, workspace.id)).map((row) => {
    const { id, name, sealed } = row;
    const { instructions, fast_path, rounds, shared_claims, embeddings, handoff, ...shown } = definitionOf(row);
    const { widget, suggested_questions, translations } = shown;
    // A model remembers that its provider is failing, and a change to something else should not make it forget.
    const model = last?.find((entry) => entry.sealed === sealed)?.model ?? modelOf(services, row);
    // A smaller plan can leave the ticket tool out.
    const ticketTool = handoff.ticket_tool && tools.has(handoff.ticket_tool) ? handoff.ticket_tool : undefined;
    const options = {
      ...shared,
      model,
      instructions: instructions || undefined,
      fastPath: fast_path,
      sharedClaims: shared_claims,
      limits: { ...shared.limits, rounds },
      embeddings: embeddings ? settings.embedder : undefined,
      handoff: handoff.enabled && { waitMs: handoff.wait_seconds * 1000, ticketTool },
    };
    const agent = { id, name, publicId: row.public_id, widget, suggested_questions, translations };
    return { id, name, sealed, model, ready: { agent, options, keptFromPage } };
  });
});

function modelOf(services: Services, row: AgentRow): Model | undefined {
  const { store, runtime, settings } = services;
  const config = storedModel(row, store.vault);
  const model = config ? createModel(config, runtime.transport, store.now) : settings.model;
  return model && watchedModel(services, row, model);
}
