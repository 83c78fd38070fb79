// Has the built-in engine read a turn's messages, with what the conversation was waiting for.
import { type EngineInput, type Proposal, questionsIn } from "../../engine/index.js";
import type { History, OfferedChoice, Question, UserEntry } from "../../protocol/history.js";
import { verificationOf, type Waiting, waitingIn } from "../../protocol/waiting.js";
import type { Query } from "../../search/search-index.js";
import { openChoices, pickedIn } from "../choices.js";
import { nearestPassages } from "../knowledge/candidates.js";
import { jointQuery } from "../knowledge/conversation.js";
import type { Setup } from "../setup.js";
import { GOOD_FIT, type TurnFacts, wantedTool } from "../turn-view.js";
import { toolChoice } from "../wording/choice-labels.js";

type Tools = Pick<EngineInput, "candidates" | "unavailable">;

/**
 * The engine's reading of the messages, in their order. A later one can amend the request, or replace it. A request that
 * waited for verification gives way only to another of that kind, since the others have had their answers.
 * Gives the request that stands, and then those that it replaced.
 */
export function readMessages(
  turn: TurnFacts,
  conversation: History,
  messages: UserEntry[],
  tools: Tools,
  query: Query,
): Proposal[] {
  const { setup, context, waiting } = turn;
  const requests: Proposal[] = [];
  for (const message of messages) {
    const [request] = requests;
    const history = conversation.slice(0, conversation.lastIndexOf(message));
    const earlier = request?.action === "call" || request?.action === "ask" ? request : undefined;
    const before = waitingIn(history);
    const own = messages.length === 1 ? query : { text: message.content };
    const choices = choicesIn(turn, history, before);
    const next = setup.engine.propose({
      ...inputOf(turn, own, history, tools),
      now: message.at ? new Date(message.at) : context.now,
      asked: earlier ? questionOf(earlier) : (openQuestion(before) ?? refusedCall(setup, history)),
      choices,
      picked: message.picked ? pickedIn(history, message.content) : acceptedTicket(turn, before),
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

/** The engine's reading of each question, where one message asks several and it is sure of at least one. */
export async function readQuestions(
  turn: TurnFacts,
  conversation: History,
  messages: UserEntry[],
  tools: Tools,
  whole?: Proposal,
): Promise<Proposal[]> {
  const { setup, context, waiting } = turn;
  const [message, another] = messages;
  if (!message || another || message.picked || whole?.carriesOn || waiting.for === "approval") return [];
  const parts = questionsIn({ ...context, text: message.content });
  if (parts.length < 2) return [];
  const history = conversation.slice(0, conversation.lastIndexOf(message));
  const proposals: Proposal[] = [];
  for (const [at, text] of parts.entries()) {
    const vector = await setup.vectors?.of(text, setup.limits.embeddingMs);
    // A later question may leave its subject to an earlier one: "Is the tent in stock, and how much is it?"
    const earlier = parts.slice(0, at);
    const said = earlier.map((content): UserEntry => ({ role: "user", content }));
    const proposal = setup.engine.propose(inputOf(turn, { text, vector }, [...history, ...said], tools));
    proposals.push({ ...proposal, said: [[text, ...earlier].join("\n")] });
  }
  return proposals.some(({ action }) => action !== "none") ? proposals : [];
}

function inputOf({ setup, context, route }: TurnFacts, query: Query, history: History, tools: Tools): EngineInput {
  const { knowledge, vectors } = setup;
  // A short question after an article takes its subject from the one before: "and to Austria?".
  const reply = history.findLast((entry) => entry.role === "tool" || (entry.role === "assistant" && entry.citations));
  const joint = reply?.role === "assistant" ? jointQuery(query, history, vectors) : undefined;
  return { ...context, ...query, ...tools, history, route, passages: nearestPassages(knowledge, query, joint) };
}

/** A question for a tool that is stored without choices names them in `candidates`. */
function choicesIn(turn: TurnFacts, history: History, waiting: Waiting): OfferedChoice[] {
  const candidates = (waiting.for === "answer" && waiting.question.candidates) || [];
  return openChoices(history) ?? candidates.map((tool) => toolChoice(turn, tool));
}

function acceptedTicket(turn: TurnFacts, waiting: Waiting): OfferedChoice | undefined {
  const tool = turn.setup.handoff?.ticketTool;
  const accepts = waiting.for === "choice" && waiting.offer === "ticket" && turn.answer === "yes";
  return accepts && tool ? toolChoice(turn, tool) : undefined;
}

function questionOf(proposal: Proposal & { action: "call" | "ask" }): Question {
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
