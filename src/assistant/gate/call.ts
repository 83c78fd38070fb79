import type { Question } from "../../protocol/history.js";
import type { JsonObject } from "../../protocol/json.js";
import type { ToolProfile } from "../../tool/profile.js";
import { requestWithTeam } from "../approvals/team.js";
import { prepareEvent } from "../events.js";
import { sourcesIn } from "../history/sources.js";
import type { Move, ProposedCall } from "../proposer.js";
import { ownersText, type TurnView } from "../turn-view.js";
import { type TracedArguments, traceArguments } from "./arguments.js";
import { needsApproval } from "./needs-approval.js";

/** What the gate makes of one proposed call. */
export type Verdict = {
  call: ProposedCall;
  traced?: TracedArguments;
  /** What was stopped or left out, in words for the model. */
  problem?: string;
} /** A `barred` call is one that the toolbox will refuse. It is handed over, to be audited like any other failure. */ & (
  | { action: "send"; tool: ToolProfile; arguments: JsonObject; barred?: true }
  | { action: "approve"; tool: ToolProfile; arguments: JsonObject }
  | { action: "verify" }
  /** `question` is what code would ask, if the model does not. `undone` is the tool of a sound call that did not fit in the round. */
  | { action: "stop"; question?: Question; rejected?: boolean; undone?: ToolProfile }
  /** The same call already waits for the team. */
  | { action: "join" }
);

/** The one way from a proposal to a call: grounding, then the toolbox's own checks, then approval. It changes nothing. */
export function judgeCall(view: TurnView, by: Move["by"], call: ProposedCall): Verdict {
  const { setup, context } = view;
  const tool = view.usable.find(({ name }) => name === call.tool);
  // A hidden tool and one that does not exist get the same words.
  if (!tool) return { action: "stop", call, problem: "There is no such tool." };
  if (!call.arguments) return { action: "stop", call, problem: "The arguments must be one JSON object." };

  const { visitor, now, timeZone, language } = context;
  const messages = sourcesIn(view.conversation.concat(view.results));
  const sources = { messages, visitor, now, timeZone, language, instructions: ownersText(view), page: view.route };
  const traced = traceArguments(tool, call.arguments, sources);
  const args = traced.arguments;
  const lacking = tool.parameters.required.filter((name) => !Object.hasOwn(args, name));
  const stop = (problem: string, missing: string[], rejected?: boolean): Verdict => {
    const known = Object.fromEntries(Object.entries(args).filter(([name]) => !missing.includes(name)));
    const question = missing.length > 0 ? { tool: tool.name, missing, arguments: known } : undefined;
    return { action: "stop", call, traced, problem, question, rejected };
  };
  if (traced.isStopped)
    return stop(traced.problem, traced.ungrounded.length > 0 ? [...new Set([...lacking, ...traced.ungrounded])] : []);

  const prepared = setup.tools.has(tool.name)
    ? setup.toolbox.prepare(tool.name, args, context)
    : prepareEvent(tool, args);
  if (!prepared.ok) {
    const problem = prepared.text;
    if (prepared.code === "verification_required") return { action: "verify", call, traced, problem };
    if (prepared.code !== "invalid_arguments")
      return { action: "send", call, traced, tool, arguments: args, barred: true };
    const named = Object.keys(tool.parameters.properties).filter((name) => isNamedIn(problem, name));
    const missing = lacking.filter((name) => named.includes(name));
    return missing.length > 0 ? stop(problem, missing) : stop(problem, named, true);
  }
  if (requestWithTeam(view, tool.name, prepared.arguments))
    return { action: "join", call, traced, problem: "This is already with the team. The visitor has been told." };
  const action = needsApproval(view, by, tool, prepared.arguments, traced) ? "approve" : "send";
  const problem = traced.problem && `Sent without ${traced.ungrounded.join(", ")}. ${traced.problem}`;
  return { action, call, traced, problem, tool, arguments: prepared.arguments };
}

/** Each sentence of a refusal starts with the parameter at fault. */
function isNamedIn(problems: string, name: string): boolean {
  return problems
    .split(/[:.] /)
    .some((sentence) => sentence.startsWith(name) && /^[ .[]/.test(sentence.slice(name.length)));
}
