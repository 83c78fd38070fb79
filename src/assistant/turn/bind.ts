import type { Proposal } from "../../engine/index.js";
import type { UserEntry } from "../../protocol/history.js";
import { readableBy } from "../history/read.js";
import { type Binding, GOOD_FIT, wantedTool } from "../turn-view.js";
import type { OpenTurn } from "./log.js";
import { findPassages } from "./passages.js";
import { readMessages, readQuestions } from "./read-messages.js";
import { lastSlots, Shortlist } from "./slots.js";

/** Finds the tools and passages for the messages to answer, and has the engine read them. */
export async function bind(turn: OpenTurn, messages: UserEntry[], embeddingMs?: number): Promise<Binding> {
  const { setup, survey, input, log } = turn;
  const text = messages.map(({ content }) => content).join("\n");
  await setup.prepared;
  const query = { text, vector: text ? await setup.vectors?.of(text, embeddingMs) : undefined };
  const usable = [...survey.offered, ...setup.events];
  const locked = survey.withheld.filter(({ reason }) => reason === "unverified").map(({ tool }) => tool);
  const conversation = readableBy(turn, turn.history.concat(log.entries));
  const shortlist = new Shortlist(turn, conversation, query);
  const best = shortlist.best(usable);
  const hidden = shortlist.best(locked);
  const candidates = [...best.filter(({ name }) => setup.tools.has(name)), ...hidden];
  const others = survey.withheld.filter(({ reason }) => reason !== "unverified").map(({ tool }) => tool);
  const tools = { candidates, unavailable: shortlist.best(others) };
  const [proposal, ...replaced] = readMessages(turn, conversation, messages, tools, query);
  let parts: Promise<Proposal[]> | undefined;
  const questions = (): Promise<Proposal[]> => {
    parts ??= readQuestions(turn, conversation, messages, tools, proposal);
    return parts;
  };
  const wanted = proposal && proposal.confidence >= GOOD_FIT ? wantedTool(proposal) : undefined;
  const passages = findPassages(turn, conversation, query, wanted !== undefined);
  const bound = setup.model && !input.engineOnly ? shortlist.steady(usable, wanted) : best;

  log.trace.passages = passages.map(({ title, score }) => ({ title, score }));
  if (proposal) {
    const { action, confidence, reason } = proposal;
    const tool = wantedTool(proposal);
    log.trace.engine = {
      action: action === "quote" ? "none" : action,
      ...(tool && { tool }),
      certain: action === "call" && proposal.certain,
      confidence,
      reason,
    };
  }
  const isLate = messages.length > 0 && messages[0] !== conversation.findLast(({ role }) => role === "user");
  return logged(turn, { text, isLate, usable, bound, hidden, conversation, passages, proposal, replaced, questions });
}

/** The same binding, with the tools that best match what a model says it needs. */
export async function bindMore(turn: OpenTurn, binding: Binding, need: string): Promise<Binding> {
  const { setup } = turn;
  const wanted = { text: need, vector: await setup.vectors?.of(need, setup.limits.embeddingMs) };
  const shortlist = new Shortlist(turn, binding.conversation, { text: binding.text });
  return logged(turn, { ...binding, bound: shortlist.including(binding.usable, binding.bound, wanted) });
}

function logged({ setup, history, log }: OpenTurn, binding: Binding): Binding {
  const { usable, bound } = binding;
  const names = bound.map(({ name }) => name);
  const left = usable.filter((tool) => !bound.includes(tool));
  log.trace.bound = names;
  log.trace.withheld = [
    ...log.trace.withheld.filter(({ reason }) => reason !== "no_slot"),
    ...left.map(({ name }) => ({ tool: name, reason: "no_slot" as const })),
  ];
  if (setup.model && left.length > 0 && names.join() !== lastSlots(history).join()) log.keepSlots(names);
  return binding;
}
