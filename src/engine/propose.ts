// What the engine makes of a message before it has looked at any data.
import { isKnownToVisitors } from "../extract/shape.js";
import type { OfferedChoice, Question } from "../protocol/history.js";
import { isCertain, isClear, isClearAnswer } from "./certainty.js";
import { nameOf, optionsOf, SURE, sureOf } from "./choose.js";
import { type Exchange, exchangesOf, read, threadOf } from "./conversation.js";
import { carryOn, knownIn, type Thread } from "./fill.js";
import {
  changesCount,
  type FollowUp,
  followUpOf,
  isMeantAsAnswer,
  isNewRequest,
  isSideQuestion,
  isTakingBack,
} from "./follow-up.js";
import type { KnownTool } from "./known-tool.js";
import { isCommonWord } from "./learned/message.js";
import { chosenAmong } from "./pick-choice.js";
import type { EngineInput, Intent, Move, Option, Proposal } from "./proposal.js";
import { questionsIn } from "./questions.js";
import { recall } from "./recall.js";
import type { Request } from "./request.js";
import { settle } from "./settle.js";
import type { Scene } from "./signs.js";
import { smallTalkOf } from "./small-talk.js";
import { ELLIPSIS, GIVING_UP, PRICE, YES } from "./vocabulary.js";
import { type Candidate, weigh } from "./weigh.js";
import { unexplainedIn } from "./wording.js";

/** The engine's tools, and their matches for a text. */
export interface Knowhow {
  tool(name: string | undefined): KnownTool | undefined;
  sceneOf(input: EngineInput, request: Request, focus?: KnownTool): Scene;
}

/** How often in a row one question is put. */
const MOST_REPEATS = 3;
/** A message with more words than this is a request of its own. */
const LONGEST_FRAGMENT = 6;

export function propose(input: EngineInput, knowhow: Knowhow): Proposal {
  const { text, asked } = input;
  const request = read({ content: text }, input);
  const proposal = choose(input, exchangesOf(input, request), knowhow);
  const writes = (name?: string): boolean => knowhow.tool(name)?.writes === true;
  const isAside =
    proposal.action === "none"
      ? proposal.intent === "other"
      : proposal.action === "quote" || (proposal.tool !== undefined && !writes(proposal.tool));
  const rest = asked && !proposal.carriesOn ? afterTakingBack(request, input) : undefined;
  if (rest) {
    const next = { ...input, text: rest.reading.text, asked: undefined };
    return { ...(rest.wants ? choose(next, exchangesOf(next, rest), knowhow) : proposal), takesBack: true };
  }
  const resumes = isAside && writes(asked?.tool) && asked?.missing.length && isSideQuestion(request) && !isStuck(input);
  return resumes ? { ...proposal, resume: asked } : proposal;
}

/** What a message goes on to say, if it opens by taking a request back: "Hang on, don't. How much is it?" */
function afterTakingBack({ reading: { text, tokens } }: Request, input: EngineInput): Request | undefined {
  const opening = tokens.filter((token) => (tokens[0]?.negated ? token.clause : token.sentence) === 0);
  const first = read({ content: text.slice(0, opening.at(-1)?.end) }, input);
  // A no before a question is enough, since the request would otherwise be put again.
  const refuses = opening.some(({ negated }) => negated) || GIVING_UP.test(first.reading.plain);
  const takesBack =
    refuses &&
    (isTakingBack(first) ||
      (opening.length < tokens.length && !first.enquires && (input.asked?.missing.length ?? 0) === 0));
  return takesBack ? read({ content: text.slice(tokens[opening.length]?.start ?? text.length) }, input) : undefined;
}

/** The latest replies were all the same. */
function isStuck({ history }: EngineInput): boolean {
  const replies = history
    .slice(-10 * MOST_REPEATS)
    .flatMap((entry) => (entry.role === "assistant" ? entry.content : []));
  return replies.length >= MOST_REPEATS && new Set(replies.slice(-MOST_REPEATS)).size === 1;
}

/** A message, with what the weights make of it. */
interface Weighed {
  input: EngineInput;
  exchanges: Exchange[];
  last: Exchange;
  scene: Scene;
  /** The reading to act on, if there is one. */
  sure?: Candidate;
  /** The message plainly asks for that reading. */
  clear: boolean;
  options: Option[];
  /** The request that it may carry on. */
  earlier?: { question: Question; isOpen: boolean };
  focus?: KnownTool;
}

/** Takes a message as a pick, as small talk, as the next step of a request, or as a request of its own, in that order. */
function choose(input: EngineInput, exchanges: Exchange[], knowhow: Knowhow): Proposal {
  const { request } = exchanges.at(-1) as Exchange;
  const { reading } = request;
  const choice = input.picked ?? choiceMeant(input, request, knowhow);
  const chosen = choice && follow(choice, input, exchanges, knowhow);
  if (chosen) return chosen;
  const smallTalk = smallTalkOf(input.text);
  // "Yes, thanks" may still answer a question.
  if (smallTalk && !YES.test(reading.plain)) return none(input, smallTalk, "The message is small talk.");

  const weighed = weighMessage(input, exchanges, knowhow);
  const { sure, earlier, focus, last } = weighed;
  const followUp =
    earlier && focus && isAvailable(input, focus.name) && !missesChoices(weighed)
      ? followUpOf(focus, earlier.question, last, earlier.isOpen)
      : undefined;
  if (sure?.person && !(followUp && changesCount(followUp, request)))
    return none(input, "handoff", "The visitor asks for a person.");
  if (followUp && !(sure?.fit && isNewRequest(request, sure.fit, followUp))) return carriedOn(followUp, weighed);
  if (smallTalk) return none(input, smallTalk, "The message is small talk.");
  if (reading.tokens.length === 0) return none(input, "other", "The message has no words.");
  return unreadAnswer(weighed) ?? newRequest(weighed) ?? noRequest(weighed);
}

function weighMessage(input: EngineInput, exchanges: Exchange[], knowhow: Knowhow): Weighed {
  const last = exchanges.at(-1) as Exchange;
  const earlier = earlierRequest(input, exchanges, knowhow);
  const focus = knowhow.tool(earlier?.question.tool);
  const scene = knowhow.sceneOf(input, last.request, focus);
  const candidates = weigh(scene);
  const sure = sureOf(candidates, scene);
  const options = optionsOf(candidates, scene).filter(
    (option) => !("tool" in option) || (isAvailable(input, option.tool) && option.tool !== last.reply?.approval?.tool),
  );
  // Earlier messages could add an optional value, so after them a clear read needs every slot filled.
  const complete = input.history.length === 0 || sure?.fit?.assignment.values.size === sure?.fit?.tool.slots.length;
  const clear = sure !== undefined && complete && isClear(sure, candidates, last.request);
  return { input, exchanges, last, scene, sure, clear, options, earlier, focus };
}

/** A short number that picks none of the records on offer is not an internal id, which the visitor cannot know. */
function missesChoices({ input: { asked, choices = [] }, last: { request }, focus }: Weighed): boolean {
  const slot = focus?.slots.find(({ name }) => name === asked?.missing[0]);
  if (!focus || !slot || choices.length === 0 || !/^\d{1,2}$/.test(request.reading.plain)) return false;
  return focus.sourcesOf(slot).length > 0 && !isKnownToVisitors(slot.schema);
}

function carriedOn(followUp: FollowUp, { input, exchanges, last, sure, clear, options }: Weighed): Proposal {
  const { tool, thread, solicited, replaces } = followUp;
  const isPlain = (clear && sure?.fit?.tool === tool) || isClearAnswer(followUp, last.request);
  return {
    ...moveOf(tool, thread, last.request, isPlain),
    confidence: 1,
    options: solicited ? [] : options.filter((one) => "passage" in one),
    replaces,
    said: solicited && !replaces ? saidFor(tool, exchanges) : [input.text],
    carriesOn: true,
    reason: `The message carries on a request for ${tool.name}.`,
  };
}

/** An answer that gives no value as it is. It may still name a record, in any words. */
function unreadAnswer({ input, exchanges, last: { request }, sure, earlier, focus }: Weighed): Proposal | undefined {
  const open = focus?.slots.filter(({ name }) => earlier?.question.missing.includes(name)) ?? [];
  if (!focus || !earlier || open.length === 0 || isStuck(input)) return undefined;
  const isPicked = open.some((slot) => focus.sourcesOf(slot).length > 0);
  if (sure && !(isPicked && request.reading.acts.problem < 0.5)) return undefined;
  // The same question is not put a third time to the same words.
  const repeated = exchanges.at(-2)?.request.reading.plain === request.reading.plain;
  if (!isMeantAsAnswer(request, (focus.writes || isPicked) && !repeated)) return undefined;
  return {
    ...settle(focus, knownIn(focus, earlier.question)),
    confidence: 1,
    options: [],
    said: saidFor(focus, exchanges),
    carriesOn: true,
    reason: "The answer gives no value as it is.",
  };
}

function newRequest({ input, exchanges, last: { request }, sure, clear, options }: Weighed): Proposal | undefined {
  // No lookup or passage settles a complaint.
  const confidence = Math.min(sure?.chance ?? 0, request.reading.acts.problem > 0.3 ? SURE.write : 1);
  const rest = { confidence, options, said: [input.text] };
  if (sure?.passage)
    return { action: "quote", passage: nameOf(sure.passage), ...rest, reason: "A passage covers the question." };
  const tool = sure?.fit?.tool;
  if (!tool) return undefined;
  if (!isAvailable(input, tool.name))
    return {
      ...none(input, "other", `${tool.name} fits the message, but is not available.`),
      options: options.filter((one) => "passage" in one),
    };
  const thread = carryOn(tool, request);
  recall(tool, thread, exchanges, input);
  return { ...moveOf(tool, thread, request, clear), ...rest, reason: `${tool.name} fits the message best.` };
}

/** A remark, a complaint, or a question that nothing fits well enough. */
function noRequest({ input, last: { request, reply }, scene, sure, options, earlier }: Weighed): Proposal {
  const { acts, things } = request.reading;
  const remark = remarkOf(request, earlier?.isOpen === true);
  if (remark) return none(input, remark, "The message asks for nothing.");
  // The request is off, which the visitor is told. A message that asks nothing needs no more.
  if (reply?.approval && !isSideQuestion(request) && acts.problem < 0.5)
    return none(input, "noted", "The message changes no value of the request.");
  const [search, another] = scene.tools.filter(({ kind, name }) => kind === "search" && isAvailable(input, name));
  const namesThing = things.length > 0 && acts.general + acts.catalogue + acts.more > 0.5;
  return {
    ...none(input, acts.problem > 0.3 ? "problem" : "other", "Nothing fits the message well enough."),
    confidence: sure?.chance ?? 0,
    options,
    search: namesThing && !another ? search?.name : undefined,
  };
}

function none({ text }: EngineInput, intent: Intent, reason: string): Proposal {
  return { action: "none", intent, confidence: 1, options: [], said: [text], reason };
}

function isAvailable({ unavailable = [] }: EngineInput, tool: string): boolean {
  return !unavailable.some(({ name }) => name === tool);
}

function saidFor({ name }: KnownTool, exchanges: Exchange[]): string[] {
  return threadOf(name, exchanges).map(({ request }) => request.reading.message);
}

/** A question about a choice does not pick it: "how much is the lamp?" cancels no order of a lamp. */
function choiceMeant({ choices = [] }: EngineInput, request: Request, knowhow: Knowhow): OfferedChoice | undefined {
  const { reading, enquires } = request;
  const choice = chosenAmong(choices, reading);
  const tool = knowhow.tool(choice?.request?.tool);
  const asksPrice = PRICE.test(reading.plain) && tool?.kind === "own" && !tool.tellsPrices;
  return enquires && !ELLIPSIS.test(reading.plain) && (tool?.writes || asksPrice) ? undefined : choice;
}

function moveOf(tool: KnownTool, thread: Thread, request: Request, clear: boolean): Move {
  const move = settle(tool, thread);
  if (move.action !== "call" || !clear) return move;
  return { ...move, clear, certain: isCertain(thread.values, unexplainedIn(request, tool, thread.latest), request) };
}

/** What picking a choice does. A model's choices have only a label, which is read like any message. */
function follow(
  choice: OfferedChoice,
  input: EngineInput,
  exchanges: Exchange[],
  knowhow: Knowhow,
): Proposal | undefined {
  const { person, passage, request } = choice;
  const before = exchanges.slice(0, -1);
  const opening = before.findLastIndex(({ picked }) => !picked);
  const rest = {
    confidence: 1,
    carriesOn: true as const,
    options: [],
    said: [before[opening]?.request.reading.message ?? ""],
    reason: "The visitor picked it.",
  };
  if (person) return { action: "none", intent: "handoff", ...rest };
  // Of a message with several questions, the others are still open.
  const others =
    questionsIn({ ...input, text: rest.said.join() }).length > 1
      ? (input.choices ?? []).filter((one) => one !== choice)
      : [];
  const options = others.flatMap(({ passage, request }): Option | [] =>
    passage ? { passage, chance: 1 } : request ? { tool: request.tool, chance: 1 } : [],
  );
  if (passage) return { action: "quote", passage, ...rest, options, isPicked: true };
  const tool = knowhow.tool(request?.tool);
  if (!tool || !request || input.unavailable?.includes(tool.profile)) return undefined;
  const asked = before[opening]?.request;
  if (asked && Object.keys(request.arguments).length === 0) {
    const thread = carryOn(tool, asked);
    recall(tool, thread, before.slice(0, opening + 1), input);
    return { ...settle(tool, thread), ...rest, options, isPicked: true };
  }
  const thread = threadOf(tool.name, [...before, { ...(exchanges.at(-1) as Exchange), picked: true }]);
  const known = knownIn(tool, { missing: [], arguments: request.arguments }, true);
  return { ...settle(tool, known), ...rest, said: thread.map(({ request }) => request.reading.message) };
}

/**
 * The request that a message may carry on: the open question, or else the latest call. A caller's own history may hold
 * neither, and then the message before is read again.
 */
function earlierRequest(
  input: EngineInput,
  exchanges: Exchange[],
  knowhow: Knowhow,
): { question: Question; isOpen: boolean } | undefined {
  if (input.asked?.tool) return { question: input.asked, isOpen: true };
  const { results, reply, request } = exchanges.at(-1) as Exchange;
  const call = results.findLast((entry) => entry.call)?.call;
  if (call) return { question: { tool: call.tool, missing: [], arguments: call.arguments }, isOpen: false };
  const previous = exchanges.at(-2)?.request.reading.message;
  const isShort = request.reading.tokens.filter(({ minor, coded }) => !minor && !coded).length <= LONGEST_FRAGMENT;
  if (!previous || !reply || reply.choices || reply.citations || !isShort) return undefined;
  const { candidates, unavailable, now, timeZone, language } = input;
  const again = { text: previous, history: [], candidates, unavailable, now, timeZone, language };
  const meant = choose(again, exchanges.slice(0, -1).slice(-2), knowhow);
  if (meant.action === "call") return { question: { ...meant, missing: [] }, isOpen: false };
  const { tool, missing = [], arguments: known } = meant.action === "ask" && /[?¿]/.test(reply.content) ? meant : {};
  return tool ? { question: { tool, missing, arguments: known }, isOpen: true } : undefined;
}

/** What a message is that asks for nothing. While a request is open, a no takes it back. */
function remarkOf(request: Request, isOpen: boolean): Intent | undefined {
  const { acts, tokens, text } = request.reading;
  const remarks = (["greeting", "thanks", "goodbye", "noted"] as const).toSorted((a, b) => acts[b] - acts[a]);
  if (isOpen && (isTakingBack(request) || (tokens[0]?.negated && acts.noted > 0.2))) return "noted";
  // A word that is new to the engine is no remark, but may be the name of something.
  if (tokens.length > 0 && tokens.every(({ folded }) => !isCommonWord(folded))) return undefined;
  const chance = remarks.reduce((sum, act) => sum + acts[act], 0);
  return chance >= SURE.read && (remarks[0] === "greeting" || !/[?¿]/.test(text)) ? remarks[0] : undefined;
}
