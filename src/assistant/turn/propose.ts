import type { Asked, Proposal } from "../../engine/index.js";
import type { Question } from "../../protocol/history.js";
import type { TraceStep } from "../../protocol/trace.js";
import { askModel } from "../model/ask.js";
import { messageOf } from "../reply/output.js";
import { type Binding, GOOD_FIT } from "./bind.js";
import type { Ending, Proposed } from "./moves.js";
import { fallBack, note, type TurnState } from "./state.js";

/** The next move: the engine's when it is sure or there is no model, and otherwise the model's. */
export async function propose(turn: TurnState, binding: Binding): Promise<Proposed | Ending> {
  turn.input.signal?.throwIfAborted();
  if (turn.model && !(isOpening(turn) && needsNoModel(turn, binding))) {
    try {
      const move = await askModel(turn, turn.model, binding);
      if (move.action === "said" && turn.used === 0 && move.text.includes("?")) move.question = questionBehind(binding);
      return move;
    } catch (error) {
      turn.input.signal?.throwIfAborted();
      fallBack(turn, messageOf(error));
    }
  }
  return engineMove(turn, binding);
}

function isOpening({ used, rounds }: TurnState): boolean {
  return used === 0 && rounds.length === 0;
}

function needsNoModel({ setup, standing, answer }: TurnState, binding: Binding): boolean {
  const { proposal, passages } = binding;
  if (standing?.offer === "person" && answer === "yes") return true;
  if (!proposal) return false;
  if (proposal.action === "none") return proposal.intent === "handoff";
  const certain = proposal.action === "call" && proposal.certain;
  if (isHidden(binding, wantedTool(proposal)))
    return certain || (proposal.confidence >= GOOD_FIT && passages.length === 0);
  return certain && setup.fastPath;
}

function engineMove(turn: TurnState, binding: Binding): Proposed | Ending {
  const { proposal, passages } = binding;
  const end = (ending: Ending, action: TraceStep["action"], reason: string, tool?: string): Ending => {
    note(turn, { by: "engine", action, ...(tool && { tool }), reason });
    return ending;
  };
  if (turn.used > 0 || !proposal || turn.signal.aborted)
    return end({ action: "answer" }, "answer", "It replies from what the turn has.");

  const accepted = turn.answer === "yes" ? turn.standing?.offer : undefined;
  const ticketTool = turn.setup.handoff?.ticketTool;
  if (accepted === "person")
    return end({ action: "handoff" }, "handoff", "The visitor accepted the offer of a person.");
  if (accepted === "ticket" && ticketTool) {
    return {
      action: "call",
      by: "engine",
      tool: ticketTool,
      arguments: {},
      reason: "The visitor accepted the offer of a ticket.",
    };
  }

  const { reason } = proposal;
  if (proposal.action === "none") {
    const action = proposal.intent === "handoff" ? "handoff" : "answer";
    return end({ action }, action, reason);
  }
  const tool = wantedTool(proposal);
  if (proposal.confidence < GOOD_FIT && passages.length > 0 && !(proposal.action === "call" && proposal.certain)) {
    return end({ action: "answer" }, "answer", "A passage fits the message better than any tool.", tool);
  }
  if (isHidden(binding, tool))
    return end({ action: "verify" }, "verify", "The tool that fits is for verified visitors only.", tool);
  if (proposal.action === "ask")
    return end({ action: "ask", question: questionOf(proposal, binding) }, "ask", reason, proposal.tool);
  return { action: "call", by: "engine", tool: proposal.tool, arguments: proposal.arguments, reason };
}

function wantedTool(proposal: Exclude<Proposal, { action: "none" }>): string | undefined {
  return proposal.action === "ask" ? (proposal.tool ?? proposal.candidates?.[0]) : proposal.tool;
}

function isHidden({ hidden }: Binding, tool: string | undefined): boolean {
  return hidden.some(({ name }) => name === tool);
}

function questionOf({ tool, missing, arguments: known, candidates }: Asked, binding: Binding): Question {
  return {
    ...(tool && { tool }),
    missing,
    ...(known && { arguments: known }),
    ...(candidates && { candidates: candidates.filter((name) => !isHidden(binding, name)) }),
  };
}

/** When model and engine both ask, the engine's reading is kept, so that the answer can take the fast path. */
function questionBehind(binding: Binding): Question | undefined {
  const { proposal } = binding;
  const asks = proposal?.action === "ask" && proposal.tool && proposal.confidence >= GOOD_FIT;
  return asks && !isHidden(binding, proposal.tool) ? questionOf(proposal, binding) : undefined;
}
