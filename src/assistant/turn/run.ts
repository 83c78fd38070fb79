import { answerKey, keepAnswer, serveAnswer } from "../answer-cache.js";
import { answerApproval } from "../approvals/answer.js";
import type { ReplyInput, Turn } from "../assistant-interface.js";
import { endWait, handoffState, offerTicket } from "../handoff.js";
import { reply } from "../reply/index.js";
import type { Setup } from "../setup.js";
import { bind } from "./bind.js";
import { send } from "./call.js";
import { gate } from "./gate.js";
import { checkInput } from "./input.js";
import { listen } from "./listen.js";
import { propose } from "./propose.js";
import { closeTurn, createState, note, type TurnState } from "./state.js";

/** The loop ends because calls are counted, and a model is corrected once. */
async function answer(turn: TurnState): Promise<void> {
  const binding = await bind(turn, turn.setup.limits.embeddingMs);
  for (;;) {
    const proposal = await propose(turn, binding);
    const verdict = proposal.action === "call" ? gate(turn, binding, proposal) : proposal;
    if (verdict.action === "refused") continue;
    if (verdict.action !== "send") return reply(turn, binding, verdict);
    if ((await send(turn, verdict)) === "ended") return;
  }
}

/** What the conversation was waiting for comes before the message's own answer. */
async function takeTurn(turn: TurnState): Promise<void> {
  await listen(turn);
  const handoff = handoffState(turn);
  if (handoff === "silent") {
    note(turn, { by: "code", action: "wait", reason: "The conversation is with the team." });
    turn.outcome.handoff = "silent";
    return;
  }
  if (handoff === "lapsed") endWait(turn);

  const approval = turn.input.resume ? "unanswered" : await answerApproval(turn);
  if (approval === "continue" || (approval === "unanswered" && turn.text)) {
    const key = answerKey(turn);
    if (key && (await serveAnswer(turn, key))) return;
    await answer(turn);
    if (key) keepAnswer(turn, key);
  }
  if (handoff === "lapsed") offerTicket(turn);
}

export async function runTurn(setup: Setup, input: ReplyInput): Promise<Turn> {
  checkInput(input, setup.limits);
  const turn = createState(setup, input);
  await withinLimit(turn, async () => {
    try {
      await takeTurn(turn);
      input.signal?.throwIfAborted();
    } catch (error) {
      if (!turn.claimed) throw error;
      turn.output.report("After the write", error);
    }
  });
  return closeTurn(turn);
}

export async function withinLimit<T>({ setup, input, stop }: TurnState, work: () => Promise<T>): Promise<T> {
  const { turnMs } = setup.limits;
  const abort = (): void => stop.abort(input.signal?.reason);
  const timer = setTimeout(() => stop.abort(new Error(`The turn took longer than ${turnMs} ms.`)), turnMs);
  input.signal?.addEventListener("abort", abort);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    input.signal?.removeEventListener("abort", abort);
  }
}
