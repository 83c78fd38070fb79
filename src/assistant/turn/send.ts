import type { CallContext } from "../../call/context.js";
import type { CallOptions } from "../../call/toolbox-interface.js";
import type { Approval } from "../../protocol/history.js";
import type { JsonObject } from "../../protocol/json.js";
import type { CallResult } from "../../protocol/result.js";
import type { ToolProfile } from "../../tool/profile.js";
import { approvalsOf, openApproval } from "../approvals/approval.js";
import { transcriptOf } from "../history/read.js";
import type { Claim } from "../options.js";
import type { Phrases } from "../phrases/index.js";
import { accessLine, isInDoubt } from "../wording/result.js";
import type { OpenTurn } from "./log.js";
import { type MadeCall, recordCalls } from "./record.js";

/** A call or an event that has passed the gate. */
export interface ClearedCall extends Pick<MadeCall, "id" | "echo"> {
  tool: ToolProfile;
  arguments: JsonObject;
  approval?: Approval;
  /** The toolbox will refuse it. */
  barred?: true;
}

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
  recordCalls(turn, made);

  for (const { tool } of round.filter((_, index) => made[index]?.result?.ok && made[index].result.pending))
    log.output.say(phrases.running(tool.displayName) + (input.onJob ? ` ${phrases.willFollowUp}` : ""));
  return !log.waits && made.some(({ result }) => !result || leavesMoreToDo(result, phrases));
}

/** A model can explain a refusal, or try another way. It can add nothing to a running job, an unknown outcome or a lack of access. */
function leavesMoreToDo(result: CallResult, phrases: Phrases): boolean {
  return result.ok ? !result.pending : !isInDoubt(result) && !accessLine(result, phrases);
}

/** The transcript costs as much as the conversation is long, so it is made only for tools that could use it. */
export function callContext({ context, history, log }: OpenTurn, tool: ToolProfile): CallContext {
  if (!tool.personal || context.transcript !== undefined) return context;
  return { ...context, transcript: transcriptOf(history.concat(log.entries)) };
}

async function send(turn: OpenTurn, cleared: ClearedCall): Promise<MadeCall | undefined> {
  const { id, echo, tool, barred, approval } = cleared;
  if (!turn.setup.tools.has(tool.name)) return { id, echo, tool: tool.name, arguments: cleared.arguments };
  if (!barred && (tool.effect === "write" || approval)) return claimAndCall(turn, cleared);
  // A barred write has no approval, so it must not be able to leave even if the toolbox changed its mind.
  const call = await dispatch(turn, cleared, { signal: barred ? AbortSignal.abort() : turn.signal });
  turn.input.signal?.throwIfAborted();
  return call;
}

/** Every write is claimed, approved or not. It is never aborted, since that would only make its outcome unknown. */
async function claimAndCall(turn: OpenTurn, cleared: ClearedCall): Promise<MadeCall | undefined> {
  const { tool, arguments: args } = cleared;
  const approvals = approvalsOf(turn);
  const { id, repeats } = cleared.approval ?? (await openApproval(turn, tool, args));
  const { conversationId } = turn.context;
  const claim: Claim = {
    id,
    key: repeats ?? id,
    tool: tool.name,
    revision: tool.revision,
    arguments: args,
    conversationId,
  };
  if (!(await approvals.claim(claim))) return undefined;
  turn.log.markWritten();
  const call = await dispatch(turn, cleared, { idempotencyKey: claim.key });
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
  { id, echo, tool, arguments: args }: ClearedCall,
  options: CallOptions,
): Promise<MadeCall & Required<Pick<MadeCall, "result">>> {
  const { onJob } = turn.input;
  const { output } = turn.log;
  const call = { tool: tool.name, arguments: args, ...(options.idempotencyKey && { key: options.idempotencyKey }) };
  output.emit({ type: "call_started", tool: tool.name, label: tool.displayName });
  const result = await turn.setup.toolbox.call(tool.name, args, callContext(turn, tool), {
    ...options,
    kind: "model",
    onJob: onJob && ((pending) => onJob({ ...call, pending })),
  });
  output.emit({ type: "call_ended", tool: tool.name, ...(!result.ok && { code: result.code }) });
  return { ...call, id, echo, result };
}
