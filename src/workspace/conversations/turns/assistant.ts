import type { Assistant } from "../../../assistant/assistant-interface.js";
import type { Toolbox } from "../../../call/toolbox-interface.js";
import { agentFor, type ReadyAgent } from "../../agents/agent-for.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import type { Workspace } from "../../settings/workspace.js";
import { toolsOf, type WorkspaceTools } from "../../tools/workspace-tools.js";

export interface Answerer extends ReadyAgent {
  assistant: Assistant;
  tools: WorkspaceTools;
}

/** An assistant, with its indexes and cached answers, lasts as long as the options and the tools that it was made of. */
const made = new WeakMap<object, { toolbox: Toolbox; assistant: Assistant }>();

export async function answererFor(services: Services, workspace: Workspace, agentId: string): Promise<Answerer> {
  const [agent, tools, { createAssistant }] = await Promise.all([
    agentOrDefault(services, workspace, agentId),
    toolsOf(services, workspace),
    import("../../../assistant/create-assistant.js"),
  ]);
  const { options } = agent;
  const { toolbox } = tools;
  let kept = made.get(options);
  if (kept?.toolbox !== toolbox) {
    kept = { toolbox, assistant: createAssistant({ ...options, toolbox }) };
    made.set(options, kept);
  }
  return { ...agent, tools, assistant: kept.assistant };
}

/** A conversation outlives its agent. */
export function agentOrDefault(services: Services, workspace: Workspace, agentId: string): Promise<ReadyAgent> {
  return agentFor(services, workspace, agentId).catch((error) => {
    if (error instanceof Problem) return agentFor(services, workspace);
    throw error;
  });
}
