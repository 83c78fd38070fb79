import { randomUUID } from "node:crypto";
import type { CallContext } from "../../call/context.js";
import type { CallOptions } from "../../call/toolbox-interface.js";
import type { Approval } from "../../protocol/history.js";
import type { JsonObject } from "../../protocol/json.js";
import type { CallResult, FailureCode } from "../../protocol/result.js";
import { type ApprovedTerms, NO_TERMS, type RuleVerdict } from "../../protocol/rules.js";
import type { ToolProfile } from "../../tool/profile.js";
import { approvalsOf, openApproval } from "../approvals/approval.js";
import { decisionId } from "../approvals/team.js";
import { transcriptOf } from "../history/read.js";
import type { Claim } from "../options.js";
import type { Phrases } from "../phrases/index.js";
import { accessLine, isInDoubt } from "../wording/result.js";
import { actionName } from "../wording/tool-texts.js";
import type { OpenTurn } from "./log.js";
import { type MadeCall, recordCalls } from "./record.js";

/** A call or an event that has passed the gate. */
export interface ClearedCall extends Pick<MadeCall, "id" | "echo" | "quiet"> {
  tool: ToolProfile;
  arguments: JsonObject;
  approval?: Approval;
  /** The toolbox will refuse it. */
  barred?: true;
}

type SentCall = MadeCall & Required<Pick<MadeCall, "result">>;

/** After these, code has the last word: a person, or a new approval, has to come first. */
const FOR_PEOPLE: FailureCode[] = ["needs_team", "rule_undecided", "terms_changed"];

/** Sends a round's calls side by side, and records them in their order. Gives whether there is more to say. */
export async function sendRound(turn: OpenTurn, round: ClearedCall[]): Promise<boolean> {
  const { input, phrases, log } = turn;
  input.signal?.throwIfAborted();
  const made = (await Promise.all(round.map((cleared) => send(turn, cleared)))).filter((call) => call !== undefined);
  if (made.length === 0) {
    log.note({
      by: "code",
      action: "answer",
      tool: round[0]?.tool.name,
      reason: "The approval was already used or cancelled.",
    });
    log.output.say(phrases.notOpen);
    return false;
  }
  const earlier = log.teamRequest;
  reportRound(turn, made);
  // A call that has gone to the team is off the model's hands, and the visitor may have asked for more.
  const isWithTeam = log.teamRequest !== earlier;
  return !log.waits && (isWithTeam || made.some(({ result }) => !result || leavesMoreToDo(result, phrases)));
}

/** Records calls that have just been made, and says which of them are still running. */
export function reportRound(turn: OpenTurn, made: MadeCall[]): void {
  const { input, phrases, log } = turn;
  recordCalls(turn, made);
  for (const { tool } of made.filter(({ result }) => result?.ok && result.pending))
    log.output.say(phrases.running(actionName(turn, tool)) + (input.onJob ? ` ${phrases.willFollowUp}` : ""));
}

/** A model can explain a refusal, or try another way. It can add nothing to a running job, an unknown outcome or a lack of access. */
function leavesMoreToDo(result: CallResult, phrases: Phrases): boolean {
  if (result.ok) return !result.pending;
  return !isInDoubt(result) && !accessLine(result, phrases) && !FOR_PEOPLE.includes(result.code);
}

/** The transcript costs as much as the conversation is long, so it is made only for tools that could use it. */
export function callContext({ context, history, log }: OpenTurn, tool: ToolProfile): CallContext {
  if (!tool.personal || context.transcript !== undefined) return context;
  return { ...context, transcript: transcriptOf(history.concat(log.entries)) };
}

async function send(turn: OpenTurn, cleared: ClearedCall): Promise<MadeCall | undefined> {
  const { id, echo, tool, arguments: args, barred, approval } = cleared;
  if (!turn.setup.tools.has(tool.name)) return { id, echo, tool: tool.name, arguments: args };
  if (!barred && (tool.effect === "write" || approval)) {
    const claim = approval ?? (await openApproval(turn, tool, args));
    const approved = approval && { digest: approval.terms?.digest ?? NO_TERMS };
    return claimAndCall(turn, cleared, { id: claim.id, key: claim.repeats ?? claim.id }, approved);
  }
  // A barred write has no approval, so it must not be able to leave even if the toolbox changed its mind.
  const call = await dispatch(turn, cleared, { signal: barred ? AbortSignal.abort() : turn.signal });
  turn.input.signal?.throwIfAborted();
  return call;
}

/** Every write is claimed, approved or not. It is never aborted, since that would only make its outcome unknown. */
export async function claimAndCall(
  turn: OpenTurn,
  cleared: ClearedCall,
  { id, key }: Pick<Claim, "id" | "key">,
  approved: ApprovedTerms | undefined,
): Promise<SentCall | undefined> {
  const { tool, arguments: args } = cleared;
  const approvals = approvalsOf(turn);
  const { conversationId } = turn.context;
  const claim: Claim = { id, key, tool: tool.name, revision: tool.revision, arguments: args, conversationId };
  if (!(await approvals.claim(claim))) return undefined;
  let mayLeave: boolean | Promise<boolean> = true;
  const beforeSend = async (): Promise<void> => {
    mayLeave = approvals.beforeSend?.(claim) ?? true;
    if (!(await mayLeave)) throw new Error("its approval no longer stands.");
    turn.log.markWritten();
  };
  const call = await dispatch(turn, cleared, { idempotencyKey: key, approved, beforeSend }, id);
  // The toolbox never throws, so a store that has failed is thrown here.
  if (!(await mayLeave)) return undefined;
  // A call that a rule stopped has used its claim too.
  turn.log.markWritten();
  turn.setup.answers.clear();
  try {
    await approvals.settle?.(claim, call.result);
  } catch (error) {
    turn.log.output.report("approvals.settle", error);
  }
  return call;
}

async function dispatch(
  turn: OpenTurn,
  { id, echo, quiet, tool, arguments: args }: ClearedCall,
  options: CallOptions,
  claimId?: string,
): Promise<SentCall> {
  const { onJob, hasTeam } = turn.input;
  const { output } = turn.log;
  const call = { tool: tool.name, arguments: args, ...(options.idempotencyKey && { key: options.idempotencyKey }) };
  let rules: RuleVerdict[] | undefined;
  output.emit({ type: "call_started", tool: tool.name, label: actionName(turn, tool.name) });
  const result = await turn.setup.toolbox.call(tool.name, args, callContext(turn, tool), {
    ...options,
    kind: "model",
    onJob: onJob && ((pending) => onJob({ ...call, pending })),
    onRules: (report) => {
      rules = report.rules;
    },
  });
  output.emit({ type: "call_ended", tool: tool.name, ...(!result.ok && { code: result.code }) });
  const sent = { ...call, id, echo, quiet, result, rules };
  if (!hasTeam || result.ok || result.code !== "needs_team") return sent;
  const claim = { id: claimId ?? randomUUID(), revision: tool.revision };
  try {
    // Now, and not when the team decides: opened twice, it could be claimed twice.
    await approvalsOf(turn).open?.(decisionId(claim.id), { tool: tool.name, arguments: args });
    return { ...sent, claim };
  } catch (error) {
    output.report("approvals.open", error);
    return sent;
  }
}
