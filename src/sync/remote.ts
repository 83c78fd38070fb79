import type { AgentView } from "../api/agents.js";
import type { EventView } from "../api/events.js";
import type { SourceDetail } from "../api/knowledge.js";
import type { ScreenView } from "../api/screens.js";
import type { ToolView } from "../api/tools.js";
import type { WorkspaceView } from "../api/workspace.js";
import { type Api, listAll } from "./api.js";

/** The parts of a workspace that a project folder can also hold. */
export interface Remote {
  languages: string[];
  agent: AgentView;
  tools: ToolView[];
  screens: ScreenView[];
  events: EventView[];
  sources: SourceDetail[];
}

export const AGENT_FIELDS = [
  "name",
  "instructions",
  "fast_path",
  "rounds",
  "shared_claims",
  "suggested_questions",
  "translations",
];

/** The folder's agent is the one of its name, or else the default one. */
export async function readRemote(api: Api, agentName?: string): Promise<Remote> {
  const { languages } = await api<WorkspaceView>("GET", "/workspace");
  const agents = await listAll<AgentView>(api, "/agents");
  const agent = agents.find(({ name }) => name === agentName) ?? agents.find((one) => one.default);
  if (!agent) throw new Error("The workspace has no default agent.");
  const sources: SourceDetail[] = [];
  for (const source of await listAll<SourceDetail>(api, "/knowledge")) {
    sources.push(source.kind === "text" ? await api("GET", `/knowledge/${source.id}`) : source);
  }
  return {
    languages,
    agent,
    sources,
    tools: await listAll(api, "/tools"),
    screens: await listAll(api, "/screens"),
    events: await listAll(api, "/events"),
  };
}
