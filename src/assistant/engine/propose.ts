import type { Match } from "../../search/search-index.js";
import { stem } from "../../search/terms.js";
import { exchangesOf } from "./conversation.js";
import { argumentsOf, recall, type Values } from "./fill.js";
import { type Fit, fitOf } from "./fit.js";
import { followUpOf, isNewRequest } from "./follow-up.js";
import { type KnownTool, takesCodeIn } from "./known-tool.js";
import type { EngineInput, Intent, Proposal } from "./proposal.js";
import { overlaps, Reading } from "./reading.js";
import { type Request, requestOf } from "./request.js";
import { asksForPerson, courtesyIn, smallTalkOf } from "./small-talk.js";

import { ACTION_OF, YES } from "./vocabulary.js";

export const LIMITS = {
  /** Below this fit, a tool is not what the message is about. */
  least: 0.45,
  /** Closer than this, two tools are equally plausible. */
  tie: 0.04,
  certain: 0.7,
  certainLead: 0.2,
};
/** Filling arguments is the costly part, and a tool further down by its words cannot win. */
const MOST_CONTENDERS = 5;

export function propose(input: EngineInput, tools: KnownTool[], matches: Map<string, Match>): Proposal {
  const { text, now, timeZone, language, asked, visitor } = input;
  const reading = new Reading(text, { now, timeZone, language });
  const request = requestOf(reading);
  if (asksForPerson(reading.plain)) return none("handoff", "The visitor asks for a person.");

  const smallTalk = smallTalkOf(text);
  // "Yes, thanks" may still answer a question.
  if (smallTalk && !YES.test(reading.plain)) return none(smallTalk, "The message is small talk.");

  const fits = contenders(tools, request, matches)
    .map((tool) => fitOf(tool, request, matches.get(tool.name)))
    .sort((a, b) => b.score - a.score);
  const [first, second] = fits;
  const best = first && first.score >= LIMITS.least ? first : undefined;
  const exchanges = exchangesOf(input, request);
  const followUp = followUpOf(tools, exchanges, asked);
  if (followUp && !(best && isNewRequest(best, followUp))) {
    const { tool, thread } = followUp;
    recall(tool, thread.values, thread.latest.contested, exchanges, visitor);
    const certain =
      best?.tool === tool &&
      (asked !== undefined || thread.values.size === tool.slots.length) &&
      thread.latest.used.length > 0 &&
      tool.slots.every(({ kind }) => kind !== "text") &&
      isCertain(best, second, request) &&
      thread.values.size === best.assignment.values.size;
    return settle(tool, thread.values, 0.8, certain, `The message carries on a request for ${tool.name}.`);
  }

  if (smallTalk) return none(smallTalk, "The message is small talk.");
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
  const tied = fits.filter(({ score }) => best.score - score < LIMITS.tie).map(({ tool }) => tool.name);
  if (tied.length > 1)
    return {
      action: "ask",
      missing: [],
      candidates: tied.slice(0, 3),
      confidence,
      reason: "Several tools fit equally well.",
    };
  const { tool, assignment } = best;
  const values: Values = new Map([...assignment.values].map(([slot, { value }]) => [slot, value]));
  recall(tool, values, assignment.contested, exchanges, visitor);
  const certain =
    isCertain(best, second, request) &&
    values.size === assignment.values.size &&
    (exchanges.length === 1 || tool.slots.every((slot) => values.has(slot)));
  return settle(tool, values, confidence, certain, `${tool.name} fits the message best.`);
}

function contenders(
  tools: KnownTool[],
  { reading, browses, verbs }: Request,
  matches: Map<string, Match>,
): KnownTool[] {
  const searches = browses || verbs.length > 0;
  const promise = (tool: KnownTool): number =>
    (matches.get(tool.name)?.score ?? 0) +
    (takesCodeIn(tool, reading.codes) ? 0.5 : 0) +
    (tool.memberTerms.size > 0 && reading.terms(tool.language).some((term) => tool.memberTerms.has(term)) ? 0.2 : 0) +
    (searches && tool.slots.some(({ kind }) => kind === "query") ? 0.2 : 0) +
    (tools.length <= MOST_CONTENDERS ? 0.01 : 0);
  return tools
    .map((tool) => ({ tool, promise: promise(tool) }))
    .filter(({ promise }) => promise > 0)
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_CONTENDERS)
    .map(({ tool }) => tool);
}

/** Whether a model could only come to the same call. */
function isCertain(
  { tool, score, assignment, unexplained }: Fit,
  runnerUp: Fit | undefined,
  request: Request,
): boolean {
  const { reading } = request;
  const offers = [...assignment.values];
  const unfilled = tool.slots.filter((slot) => !assignment.values.has(slot));
  const hintsAtUnfilled = reading.tokens.some((token) => {
    const term = stem(token.folded, tool.language);
    if (token.minor || tool.subject.has(term) || assignment.used.some((used) => overlaps(used, token))) return false;
    return unfilled.some(
      (slot) =>
        slot.nameTerms.has(term) ||
        (slot.terms.has(term) && (slot.kind === "boolean" || !tool.terms.has(term)) && !ACTION_OF.has(token.folded)),
    );
  });
  // A tool whose every input is given has nothing that a stray word could have been meant for.
  const spare =
    offers.length > 0 && offers.length === tool.slots.length && offers.every(([{ kind }]) => kind === "identifier")
      ? 1
      : 0;
  return (
    !tool.acts &&
    (score >= LIMITS.certain || offers.some(([, { shaped }]) => shaped)) &&
    !request.states &&
    !request.orders.some((token) => unexplained.includes(token)) &&
    score - (runnerUp?.score ?? 0) >= LIMITS.certainLead &&
    !request.general &&
    !reading.cut &&
    assignment.contested.size === 0 &&
    !hintsAtUnfilled &&
    unexplained.length <= spare &&
    unexplained.every(({ coded, folded }) => !coded && !/\d/.test(folded)) &&
    !reading.tokens.some(({ negated }) => negated) &&
    offers.every(([, { guessed }]) => !guessed)
  );
}

function settle(tool: KnownTool, values: Values, confidence: number, certain: boolean, reason: string): Proposal {
  const missing = tool.slots.filter((slot) => slot.required && !values.has(slot)).map(({ name }) => name);
  const known = { tool: tool.name, arguments: argumentsOf(tool, values), confidence, reason };
  return missing.length > 0 ? { action: "ask", missing, ...known } : { action: "call", certain, ...known };
}

function none(intent: Intent, reason: string): Proposal {
  return { action: "none", intent, confidence: intent === "other" ? 0 : 1, reason };
}
