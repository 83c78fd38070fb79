import type { Match } from "../search/search-index.js";
import { isCertain, isCertainAnswer } from "./certainty.js";
import { type Exchange, exchangesOf, isQuestion } from "./conversation.js";
import { argumentsOf, recall, type Values } from "./fill.js";
import { type Fit, fitOf } from "./fit.js";
import { followUpOf, isFailedAnswer, isNewRequest } from "./follow-up.js";
import { type KnownTool, takesCodeIn } from "./known-tool.js";
import type { EngineInput, Intent, Proposal } from "./proposal.js";
import { Reading } from "./reading.js";
import { remarkOf } from "./remarks.js";
import { type Request, requestOf } from "./request.js";
import { asksForPerson, courtesyIn, smallTalkOf } from "./small-talk.js";
import { YES } from "./vocabulary.js";

/** Below this fit, a tool is not what the message is about. */
const LEAST_FIT = 0.45;
/** Closer than this, two tools are equally plausible. */
const TIE = 0.04;
const FOLLOW_UP_CONFIDENCE = 0.8;
/** Filling arguments is the costly part, and a tool further down by its words cannot win. */
const MOST_CONTENDERS = 5;
const LEAST_SHARE = 0.3;

export function propose(input: EngineInput, tools: KnownTool[], matches: Map<string, Match>): Proposal {
  const { text, now, timeZone, language, asked, visitor } = input;
  const reading = new Reading(text, { now, timeZone, language });
  const request = requestOf(reading);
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
  // Earlier messages could add an optional value, so after them the fast path needs every slot filled.
  const complete = input.messages.length === 0 || best?.assignment.values.size === best?.tool.slots.length;
  const certain = best !== undefined && complete && isCertain(best, others, request);

  const exchanges = exchangesOf(input, request);
  // A clear request stands alone, unless it answers a question.
  const alone = certain && !asked && !isQuestion(exchanges.at(-1)?.prompt);
  const followUp = alone ? undefined : followUpOf(tools, exchanges, asked);
  if (followUp && !(best && isNewRequest(request, best, followUp))) {
    const { tool, thread } = followUp;
    recall(tool, thread.values, thread.latest.contested, exchanges, visitor);
    return settle(
      tool,
      thread.values,
      FOLLOW_UP_CONFIDENCE,
      (certain && best.tool === tool) || isCertainAnswer(followUp, request),
      `The message carries on a request for ${tool.name}.`,
    );
  }

  if (smallTalk) return none(smallTalk, "The message is small talk.");
  if (!best && asked?.missing.length && tools.some(({ name }) => name === asked.tool) && isFailedAnswer(request)) {
    return { action: "ask", ...asked, confidence: FOLLOW_UP_CONFIDENCE, reason: "The answer fits no parameter." };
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
  const { tool, assignment } = best;
  const values = valuesOf(best);
  recall(tool, values, assignment.contested, exchanges, visitor);
  return settle(tool, values, confidence, certain, `${tool.name} fits the message best.`);
}

function valuesOf({ assignment }: Fit): Values {
  return new Map([...assignment.values].map(([slot, { value }]) => [slot, value]));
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

function settle(tool: KnownTool, values: Values, confidence: number, certain: boolean, reason: string): Proposal {
  const missing = tool.slots.filter((slot) => slot.required && !values.has(slot)).map(({ name }) => name);
  const known = { tool: tool.name, arguments: argumentsOf(tool, values), confidence, reason };
  return missing.length > 0
    ? { action: "ask", missing, ...known }
    : { action: "call", clear: certain, certain, ...known };
}

function none(intent: Intent, reason: string): Proposal {
  return { action: "none", intent, confidence: intent === "other" ? 0 : 1, reason };
}
