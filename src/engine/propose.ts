import type { Match } from "../search/search-index.js";
import { isCertain, isClear, isClearAnswer } from "./certainty.js";
import { type Exchange, exchangesOf, isQuestion } from "./conversation.js";
import { argumentsOf, followThread, type Thread } from "./fill.js";
import { fitOf } from "./fit.js";
import { followUpOf, isFailedAnswer, isNewRequest, isSideQuestion } from "./follow-up.js";
import { type KnownTool, takesCodeIn } from "./known-tool.js";
import type { EngineInput, Intent, Move, Proposal } from "./proposal.js";
import { Reading } from "./reading.js";
import { recall } from "./recall.js";
import { remarkOf } from "./remarks.js";
import { type Request, requestOf } from "./request.js";
import type { Slot } from "./slot.js";
import { asksForPerson, courtesyIn, smallTalkOf } from "./small-talk.js";
import { isHalf } from "./values/moments.js";
import { YES } from "./vocabulary.js";
import { unexplainedIn } from "./wording.js";

/** Below this fit, a tool is not what the message is about. */
const LEAST_FIT = 0.45;
/** Closer than this, two tools are equally plausible. */
const TIE = 0.04;
const FOLLOW_UP_CONFIDENCE = 0.8;
/** Filling arguments is the costly part, and a tool further down by its words cannot win. */
const MOST_CONTENDERS = 5;
const LEAST_SHARE = 0.3;

/** How often in a row one question is put. */
const MOST_REPEATS = 3;

export function propose(input: EngineInput, tools: KnownTool[], matches: Map<string, Match>): Proposal {
  const { text, now, timeZone, language, asked } = input;
  const request = requestOf(new Reading(text, { now, timeZone, language }));
  const proposal = choose(input, request, tools, matches);
  const writes = (name?: string): boolean => tools.some((tool) => tool.name === name && tool.writes);
  const isAside =
    proposal.action === "none" ? proposal.intent === "other" : proposal.action === "call" && !writes(proposal.tool);
  const resumes = isAside && writes(asked?.tool) && asked?.missing.length && isSideQuestion(request) && !isStuck(input);
  return resumes ? { ...proposal, resume: asked } : proposal;
}

/** The latest replies were all the same. */
function isStuck({ messages }: EngineInput): boolean {
  const replies = messages.filter(({ role }) => role === "assistant").slice(-MOST_REPEATS);
  return replies.length === MOST_REPEATS && replies.every(({ content }) => content === replies[0]?.content);
}

function choose(input: EngineInput, request: Request, tools: KnownTool[], matches: Map<string, Match>): Proposal {
  const { text, asked, visitor } = input;
  const { reading } = request;
  if (asksForPerson(reading.plain)) return none("handoff", "The visitor asks for a person.");

  const smallTalk = smallTalkOf(text);
  // "Yes, thanks" may still answer a question.
  if (smallTalk && !YES.test(reading.plain)) return none(smallTalk, "The message is small talk.");

  // Digits alone belong to nobody, whatever pattern they match.
  const claimed = reading.codes.filter(
    (code) => code.kind !== "digits" && tools.some((tool) => takesCodeIn(tool, [code], true)),
  );
  const fits = contenders(tools, request, matches)
    .map((tool) => fitOf(tool, request, matches.get(tool.name), claimed))
    .sort((a, b) => b.score - a.score);
  const [first, ...others] = fits;
  const best = first && first.score >= LEAST_FIT ? first : undefined;
  // Earlier messages could add an optional value, so after them a clear read needs every slot filled.
  const complete = input.messages.length === 0 || best?.assignment.values.size === best?.tool.slots.length;
  const clear = best !== undefined && complete && isClear(best, others, request);

  const exchanges = exchangesOf(input, request);
  // A clear request stands alone, unless it answers a question.
  const alone = clear && !asked && !isQuestion(exchanges.at(-1)?.prompt);
  const followUp = alone ? undefined : followUpOf(tools, exchanges, asked);
  if (followUp && !(best && isNewRequest(request, best, followUp))) {
    const { tool, thread } = followUp;
    // What a write could not carry over when it asked, it does not carry over later.
    const said = asked?.candidates && !asked.tool ? exchanges.slice(0, -1) : exchanges;
    if (!(tool.writes && asked?.tool)) recall(tool, thread, said, visitor);
    const clearly = (clear && best.tool === tool) || isClearAnswer(followUp, request);
    return {
      ...settle(tool, thread, request, clearly),
      confidence: FOLLOW_UP_CONFIDENCE,
      reason: `The message carries on a request for ${tool.name}.`,
    };
  }

  if (smallTalk) return none(smallTalk, "The message is small talk.");
  const waiting = asked?.missing.length ? tools.find(({ name }) => name === asked.tool) : undefined;
  if (!best && asked && waiting) {
    const open = waiting.slots.filter(({ name }) => asked.missing.includes(name));
    const missing = askedTogether(waiting, open).map(({ name }) => name);
    // The same question is not put a third time to the same words.
    const repeated = exchanges.at(-2)?.request.reading.plain === reading.plain;
    const reason = "The answer fits no parameter.";
    if (open.length > 0 && !isStuck(input) && isFailedAnswer(request, waiting.writes && !repeated))
      return { action: "ask", ...asked, missing, confidence: FOLLOW_UP_CONFIDENCE, reason };
  }
  const remark = best ? undefined : remarkOf(exchanges.at(-1) as Exchange);
  if (remark) return none(remark, "The message only follows on from the last reply.");
  if (!best) {
    const intent = request.closes && !request.wants && !request.complains ? courtesyIn(reading.plain) : undefined;
    return none(
      intent ?? "other",
      first?.stance === "ruled out"
        ? `The message does not ask for what ${first.tool.name} does.`
        : "No tool fits the message.",
    );
  }
  const confidence = Math.min(1, best.score);
  const tied = fits.filter(({ score }) => best.score - score < TIE).map(({ tool }) => tool.name);
  if (tied.length > 1)
    return {
      action: "ask",
      missing: [],
      candidates: tied.slice(0, 3),
      confidence,
      reason: "Several tools fit equally well.",
    };
  const { tool } = best;
  const thread = followThread(tool, [{ results: [], request }]);
  recall(tool, thread, exchanges, visitor);
  return { ...settle(tool, thread, request, clear), confidence, reason: `${tool.name} fits the message best.` };
}

function contenders(
  tools: KnownTool[],
  { reading, browses, verbs }: Request,
  matches: Map<string, Match>,
): KnownTool[] {
  const promiseOf = (tool: KnownTool): number =>
    Math.max(0, matches.get(tool.name)?.score ?? 0) +
    (takesCodeIn(tool, reading.codes) ? 0.5 : 0) +
    (reading.terms(tool.language).some((term) => tool.memberTerms.has(term)) ? 0.2 : 0) +
    (tool.searches && (browses || verbs.length > 0) ? 0.3 : 0);
  const ranked = tools.map((tool) => ({ tool, promise: promiseOf(tool) })).sort((a, b) => b.promise - a.promise);
  const least = (ranked[0]?.promise ?? 0) * LEAST_SHARE;
  return ranked.slice(0, MOST_CONTENDERS).flatMap(({ tool, promise }) => (promise >= least ? tool : []));
}

/** The call, or the question for what it still lacks. */
function settle(tool: KnownTool, { values, doubted, latest }: Thread, request: Request, clear: boolean): Move {
  const open = tool.slots.filter((slot) =>
    values.has(slot) ? isHalf(slot, values.get(slot)) : slot.required || doubted.has(slot),
  );
  const known = argumentsOf(tool, values);
  if (open.length > 0) {
    const missing = askedTogether(tool, open);
    for (const slot of open) if (!slot.required && !missing.includes(slot)) known[slot.name] ??= null;
    return { action: "ask", tool: tool.name, missing: missing.map(({ name }) => name), arguments: known };
  }
  const [slot, records] =
    [...values].find(([{ kind, list }, value]) => kind === "identifier" && !list && Array.isArray(value)) ?? [];
  const [first = known, ...more] =
    slot && Array.isArray(records) && !tool.acts ? records.map((record) => ({ ...known, [slot.name]: record })) : [];
  const certain = clear && isCertain(values, unexplainedIn(request, tool, latest), request);
  return { action: "call", tool: tool.name, arguments: first, ...(more.length > 0 && { more }), clear, certain };
}

/** A write asks for several values at once only if an answer will show by its form which of them it is for. */
function askedTogether({ writes }: KnownTool, slots: Slot[]): Slot[] {
  const forms = slots.map(({ kind }) => (kind === "identifier" || kind === "phone" ? "number" : kind));
  const distinct = new Set(forms).size === forms.length && !forms.some((form) => /text|free|query/.test(form));
  return writes && !distinct ? slots.slice(0, 1) : slots;
}

function none(intent: Intent, reason: string): Proposal {
  return { action: "none", intent, confidence: intent === "other" ? 0 : 1, reason };
}
