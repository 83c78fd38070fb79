import type { CallContext } from "../../call/context.js";
import type { CallOptions } from "../../call/toolbox-interface.js";
import type { ToolProfile } from "../../tool/profile.js";
import { openApproval } from "../approvals/approval.js";
import type { TurnCall } from "../assistant-interface.js";
import { transcriptOf } from "../history/read.js";
import { translatedArguments } from "../model/translate.js";
import type { Claim } from "../options.js";
import { askToVerify } from "../reply/index.js";
import { accessLine } from "../reply/result.js";
import type { Cleared } from "./moves.js";
import { recordCall, recordEvent } from "./record.js";
import { MOST_CALLS, note, type TurnState } from "./state.js";

/** Makes a call that has passed the gate, or fires an event. `ended` means that code has said all there is to say. */
export async function send(turn: TurnState, cleared: Cleared): Promise<"continue" | "ended"> {
  const { tool, origin } = cleared;
  const { output, phrases } = turn;
  turn.input.signal?.throwIfAborted();
  turn.used++;
  if (!turn.setup.tools.has(tool.name)) {
    recordEvent(turn, cleared);
    return "continue";
  }
  const claims = !cleared.barred && (tool.effect === "write" || cleared.approval);
  const call = await (claims ? claimAndCall(turn, cleared) : read(turn, cleared));
  if (!call) {
    note(turn, {
      by: "code",
      action: "answer",
      tool: tool.name,
      reason: "The approval was already used or cancelled.",
    });
    output.say(phrases.notOpen);
    return "ended";
  }
  recordCall(turn, call, origin);

  const { result } = call;
  if (!result.ok) {
    if (result.code === "verification_required") askToVerify(turn);
    // After a write that failed, a model could only contradict the line that says so.
    return tool.effect === "write" || turn.outcome.needsVerification || accessLine(result, phrases)
      ? "ended"
      : "continue";
  }
  if (result.pending) {
    output.say(phrases.running(tool.displayName) + (turn.input.onJob ? ` ${phrases.willFollowUp}` : ""));
    return "ended";
  }
  const translated = result.empty && turn.used < MOST_CALLS && (await translatedArguments(turn, cleared));
  return translated ? send(turn, { action: "send", tool, arguments: translated }) : "continue";
}

/** The transcript costs as much as the conversation is long, so it is made only for tools that could use it. */
function contextFor({ context, history, entries }: TurnState, tool: ToolProfile): CallContext {
  if (!tool.personal || context.transcript !== undefined) return context;
  return { ...context, transcript: transcriptOf(history.concat(entries)) };
}

async function read(turn: TurnState, cleared: Cleared): Promise<TurnCall> {
  // A barred write has no approval, so it must not be able to leave even if the toolbox changed its mind.
  const call = await dispatch(turn, cleared, { signal: cleared.barred ? AbortSignal.abort() : turn.signal });
  turn.input.signal?.throwIfAborted();
  return call;
}

/** Every write is claimed, approved or not. It is never aborted, since that would only make its outcome unknown. */
async function claimAndCall(turn: TurnState, cleared: Cleared): Promise<TurnCall | undefined> {
  const { approvals, answers } = turn.setup;
  const { tool, arguments: args } = cleared;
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
  turn.claimed = true;
  const call = await dispatch(turn, cleared, { idempotencyKey: claim.key });
  answers.clear();
  try {
    await approvals.settle?.(claim, call.result);
  } catch (error) {
    turn.output.report("approvals.settle", error);
  }
  return call;
}

async function dispatch(turn: TurnState, { tool, arguments: args }: Cleared, options: CallOptions): Promise<TurnCall> {
  const { onJob } = turn.input;
  const call = { tool: tool.name, arguments: args, ...(options.idempotencyKey && { key: options.idempotencyKey }) };
  turn.output.emit({ type: "call_started", tool: tool.name, label: tool.displayName });
  const result = await turn.setup.toolbox.call(tool.name, args, contextFor(turn, tool), {
    ...options,
    kind: "model",
    onJob: onJob && ((pending) => onJob({ ...call, pending })),
  });
  turn.output.emit({ type: "call_ended", tool: tool.name, ...(!result.ok && { code: result.code }) });
  return { ...call, result };
}
