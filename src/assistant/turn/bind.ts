import type { Proposal } from "../../engine/index.js";
import type { History, Question, UserEntry } from "../../protocol/history.js";
import { verificationOf, type Waiting, waitingIn } from "../../protocol/waiting.js";
import type { Query } from "../../search/search-index.js";
import type { ToolProfile } from "../../tool/profile.js";
import { readableBy } from "../history/read.js";
import { sourcesIn } from "../history/sources.js";
import type { Setup } from "../setup.js";
import { type Binding, GOOD_FIT, type TurnFacts, wantedTool } from "../turn-view.js";
import type { OpenTurn } from "./log.js";
import { findPassages } from "./passages.js";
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
  const [proposal, ...replaced] = readMessages(turn, conversation, messages, candidates, query);
  const wanted = proposal && proposal.confidence >= GOOD_FIT ? wantedTool(proposal) : undefined;
  const passages = findPassages(turn, conversation, query, wanted !== undefined);
  const bound = setup.model && !input.engineOnly ? shortlist.steady(usable, wanted) : best;

  log.trace.passages = passages.map(({ title, score }) => ({ title, score }));
  if (proposal) {
    const { action, confidence, reason } = proposal;
    const tool = action === "none" ? undefined : proposal.tool;
    log.trace.engine = {
      action,
      ...(tool && { tool }),
      certain: action === "call" && proposal.certain,
      confidence,
      reason,
    };
  }
  const isLate = messages.length > 0 && messages[0] !== conversation.findLast(({ role }) => role === "user");
  return logged(turn, { text, isLate, usable, bound, hidden, conversation, passages, proposal, replaced });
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

/**
 * The engine's reading of the messages, in their order. A later one can amend the request, or replace it. A request that
 * waited for verification gives way only to another of that kind, since the others have had their answers.
 * Gives the request that stands, and then those that it replaced.
 */
function readMessages(
  { setup, context, waiting }: TurnFacts,
  conversation: History,
  messages: UserEntry[],
  candidates: ToolProfile[],
  query: Query,
): Proposal[] {
  const requests: Proposal[] = [];
  for (const message of messages) {
    const [request] = requests;
    const before = conversation.slice(0, conversation.lastIndexOf(message));
    const earlier = request?.action === "none" ? undefined : request;
    const next = setup.engine.propose({
      ...context,
      text: message.content,
      vector: messages.length === 1 ? query.vector : undefined,
      now: message.at ? new Date(message.at) : context.now,
      candidates,
      messages: sourcesIn(before),
      asked: earlier ? questionOf(earlier) : (openQuestion(waitingIn(before)) ?? refusedCall(setup, before)),
    });
    const tool = wantedTool(next);
    const mayReplace =
      !verificationOf(waiting) ||
      message === conversation.at(-1) ||
      tool === earlier?.tool ||
      setup.tools.get(tool ?? "")?.verifiedOnly;
    if (!earlier || (tool && next.confidence >= GOOD_FIT && mayReplace)) requests.unshift(next);
  }
  return requests;
}

function questionOf(proposal: Exclude<Proposal, { action: "none" }>): Question {
  return proposal.action === "ask" ? proposal : { tool: proposal.tool, missing: [], arguments: proposal.arguments };
}

/** A request for approval counts as a question, so that "yes, but on Tuesday" can amend the call. */
function openQuestion(waiting: Waiting): Question | undefined {
  if (waiting.for === "answer") return waiting.question;
  if (waiting.for !== "approval") return undefined;
  return { tool: waiting.approval.tool, missing: [], arguments: waiting.approval.arguments };
}

/** So does a call that the last reply refused, so that "then make it 7" can correct it. The visitor must still approve that. */
function refusedCall({ tools }: Setup, before: History): Question | undefined {
  const entry = before.findLast(({ role }) => role !== "assistant");
  const isRefused = entry?.role === "tool" && (entry.code === "refused_by_rule" || entry.code === "not_found");
  const call = isRefused ? entry.call : undefined;
  return call && tools.get(call.tool)?.confirm
    ? { tool: call.tool, missing: [], arguments: call.arguments }
    : undefined;
}
