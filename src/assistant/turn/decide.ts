import type { DecideInput, Decision } from "../assistant-interface.js";
import { handoffState } from "../handoff.js";
import type { Setup } from "../setup.js";
import { bind } from "./bind.js";
import { gate } from "./gate.js";
import { checkInput } from "./input.js";
import { listen } from "./listen.js";
import { propose } from "./propose.js";
import { withinLimit } from "./run.js";
import { createState, type TurnState } from "./state.js";

/** Waits for every vector, so that the same input always gives the same decision. */
export async function decide(setup: Setup, input: DecideInput): Promise<Decision> {
  checkInput(input, setup.limits);
  const { text, history, context, signal, engineOnly } = input;
  const turn = createState(setup, { text, history, context, signal, engineOnly });
  await setup.ready();
  return withinLimit(turn, () => dryRun(turn));
}

async function dryRun(turn: TurnState): Promise<Decision> {
  await listen(turn);
  const binding = await bind(turn);
  const { bound } = turn.trace;
  const approval = turn.standing?.approval;
  if (handoffState(turn) === "silent" || (approval && turn.answer === "no")) return { action: "none", bound };
  if (approval && turn.answer === "yes") {
    return { action: "call", tool: approval.tool, arguments: approval.arguments, certain: false, bound };
  }
  for (;;) {
    const proposal = await propose(turn, binding);
    const verdict = proposal.action === "call" ? gate(turn, binding, proposal) : proposal;
    if (verdict.action === "refused") continue;
    if ((verdict.action === "send" && !verdict.barred) || verdict.action === "approve") {
      const certain = proposal.action === "call" && proposal.by === "engine" && turn.trace.engine?.certain === true;
      return { action: "call", tool: verdict.tool.name, arguments: verdict.arguments, certain, bound };
    }
    if ("question" in verdict && verdict.question) {
      const { tool, missing } = verdict.question;
      return { action: "ask", ...(tool && { tool }), missing, bound };
    }
    return { action: "none", ...(verdict.action === "verify" && { needsVerification: true }), bound };
  }
}
