import { randomUUID } from "node:crypto";
import type { Proposal } from "../engine/index.js";
import type { Question } from "../protocol/history.js";
import type { Move, ProposedCall, Proposer } from "./proposer.js";
import { GOOD_FIT, type TurnView, wantedTool, wantsHiddenTool } from "./turn-view.js";

/** The built-in engine as a proposer. It makes one round of calls, and then leaves the reply to code. */
export const engineProposer: Proposer = { propose: async (view) => engineMove(view) };

/** The fast path: whether the first move is so clear that no model has to be asked for it. */
export function needsNoModel(view: TurnView): boolean {
  const { setup, waiting, answer, proposal, exchange } = view;
  if (exchange.length > 0) return false;
  if (view.picked?.person || (waiting.for === "choice" && waiting.offer === "person" && answer === "yes")) return true;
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
  if (accepted === "person" || view.picked?.person)
    return { by, action: "handoff", reason: "The visitor accepted the offer of a person." };
  if (accepted === "ticket" && ticketTool)
    return calling([{ tool: ticketTool, arguments: {} }], "The visitor accepted the offer of a ticket.");

  const { reason } = proposal;
  if (proposal.action === "none") return { by, action: proposal.intent === "handoff" ? "handoff" : "answer", reason };
  const tool = wantedTool(proposal);
  if (proposal.confidence < GOOD_FIT && passages.length > 0 && !(proposal.action === "call" && proposal.clear))
    return { by, action: "answer", tool, reason: "A passage fits the message better than any tool." };
  if (wantsHiddenTool(view))
    return { by, action: "verify", tool, reason: "The tool that fits is for verified visitors only." };
  if (proposal.action === "ask")
    return { by, action: "ask", tool: proposal.tool, question: questionOf(proposal, view), reason };
  // Lookups that waited together are all answered.
  const isLookup = (one: Proposal): boolean => setup.tools.get(wantedTool(one) ?? "")?.effect === "read";
  const requests = isLookup(proposal) ? [...view.replaced.filter(isLookup).reverse(), proposal] : [proposal];
  return calling(requests.flatMap(callsOf), reason);
}

function callsOf(proposal: Proposal): Omit<ProposedCall, "id">[] {
  if (proposal.action !== "call") return [];
  return [proposal.arguments, ...(proposal.more ?? [])].map((args) => ({ tool: proposal.tool, arguments: args }));
}

function calling(calls: Omit<ProposedCall, "id">[], reason: string): Move {
  return { by: "engine", action: "call", calls: calls.map((call) => ({ ...call, id: randomUUID() })), reason };
}

function questionOf({ tool, missing, arguments: known, candidates }: Question, { hidden }: TurnView): Question {
  return {
    ...(tool && { tool }),
    missing,
    ...(known && { arguments: known }),
    ...(candidates && { candidates: candidates.filter((name) => !hidden.some((one) => one.name === name)) }),
  };
}
