import { randomUUID } from "node:crypto";
import type { Question } from "../protocol/history.js";
import type { JsonObject } from "../protocol/json.js";
import type { Move, Proposer } from "./proposer.js";
import { GOOD_FIT, type TurnView, wantedTool, wantsHiddenTool } from "./turn-view.js";

/** The built-in engine as a proposer. It makes one round of calls, and then leaves the reply to code. */
export const engineProposer: Proposer = { propose: async (view) => engineMove(view) };

/** The fast path: whether the first move is so clear that no model has to be asked for it. */
export function needsNoModel(view: TurnView): boolean {
  const { setup, waiting, answer, proposal, exchange } = view;
  if (exchange.length > 0) return false;
  if (waiting.for === "choice" && waiting.offer === "person" && answer === "yes") return true;
  if (proposal?.action !== "call") return false;
  return wantsHiddenTool(view) ? proposal.clear : proposal.certain && setup.fastPath;
}

/** The question that the engine would ask, if it is sure of the tool. */
export function likelyQuestion(view: TurnView): Question | undefined {
  const { proposal, results } = view;
  const asks = proposal?.action === "ask" && proposal.tool && proposal.confidence >= GOOD_FIT;
  return asks && results.length === 0 && !wantsHiddenTool(view) ? questionOf(proposal, view) : undefined;
}

function engineMove(view: TurnView): Move {
  const { setup, waiting, answer, proposal, passages, results, signal } = view;
  const by = "engine";
  if (results.length > 0 || !proposal || signal.aborted)
    return { by, action: "answer", reason: "It replies from what the turn has." };

  const accepted = waiting.for === "choice" && answer === "yes" ? waiting.offer : undefined;
  const ticketTool = setup.handoff?.ticketTool;
  if (accepted === "person") return { by, action: "handoff", reason: "The visitor accepted the offer of a person." };
  if (accepted === "ticket" && ticketTool)
    return calling(ticketTool, [{}], "The visitor accepted the offer of a ticket.");

  const { reason } = proposal;
  if (proposal.action === "none") return { by, action: proposal.intent === "handoff" ? "handoff" : "answer", reason };
  const tool = wantedTool(proposal);
  if (proposal.confidence < GOOD_FIT && passages.length > 0 && !(proposal.action === "call" && proposal.clear))
    return { by, action: "answer", tool, reason: "A passage fits the message better than any tool." };
  if (wantsHiddenTool(view))
    return { by, action: "verify", tool, reason: "The tool that fits is for verified visitors only." };
  if (proposal.action === "ask")
    return { by, action: "ask", tool: proposal.tool, question: questionOf(proposal, view), reason };
  return calling(proposal.tool, [proposal.arguments, ...(proposal.more ?? [])], reason);
}

function calling(tool: string, argumentSets: JsonObject[], reason: string): Move {
  const calls = argumentSets.map((args) => ({ id: randomUUID(), tool, arguments: args }));
  return { by: "engine", action: "call", calls, reason };
}

function questionOf({ tool, missing, arguments: known, candidates }: Question, { hidden }: TurnView): Question {
  return {
    ...(tool && { tool }),
    missing,
    ...(known && { arguments: known }),
    ...(candidates && { candidates: candidates.filter((name) => !hidden.some((one) => one.name === name)) }),
  };
}
