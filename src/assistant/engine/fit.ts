import type { Match } from "../../search/search-index.js";
import { type Assignment, assign, nothingAssigned } from "./assign.js";
import { actionOfTerm, hasTerm, type KnownTool } from "./known-tool.js";
import { overlaps, type Reading, type Stretch, type Token } from "./reading.js";
import { type Request, type Stance, stanceOf } from "./request.js";

import { CUED, introducesValue } from "./values/offer.js";
import { ASKING_FOR } from "./vocabulary.js";

/** How well a tool answers a message taken on its own. */
export interface Fit {
  tool: KnownTool;
  /** 0 when the tool is ruled out, and about 1 when everything speaks for it. */
  score: number;
  stance: Stance;
  assignment: Assignment;
  /** Words that neither the tool's wording nor its arguments account for. */
  unexplained: Token[];
}

/** What each sign adds to a tool's fit. `fitOf` gives each from 0 to about 1. */
const WEIGHTS = {
  subject: 0.25,
  wording: 0.3,
  explained: 0.25,
  meaning: 0.3,
  shape: 0.45,
  values: 0.15,
  backed: 0.2,
  askedFor: 0.12,
  browsing: 0.45,
  unaskedAction: -0.15,
  general: -0.3,
  statement: -0.5,
  strayOrder: -0.3,
  strayTopic: -0.2,
  unnamed: -0.2,
  othersCode: -0.6,
  strayTime: -0.15,
  strayCode: -0.15,
  nothingGiven: -0.3,
};

/** The share of a tool's name that a message has, and how many words it shares with the whole wording. */
export function wordingOf(tool: KnownTool, reading: Reading): { subject: number; shared: number } {
  const terms = reading.terms(tool.language);
  const said = new Set(terms.filter((_, at) => !reading.tokens[at]?.minor && !reading.tokens[at]?.coded));
  const named = [...tool.subject].filter((term) => hasTerm(said, term)).length;
  const shared = [...said].filter((term) => hasTerm(tool.terms, term) || tool.exampleTerms.has(term)).length;
  return { subject: named / Math.max(1, Math.min(2, tool.subject.size), named), shared };
}

/** `claimed` are the codes that plainly belong to some tool. */
export function fitOf(tool: KnownTool, request: Request, match: Match | undefined, claimed: Stretch[]): Fit {
  const { reading } = request;
  const stance = stanceOf(request, tool);
  if (stance === "ruled out") return { tool, score: 0, stance, assignment: nothingAssigned(), unexplained: [] };
  const assignment = assign(tool, reading);
  const offers = [...assignment.values];
  const query = offers.find(([slot]) => slot.kind === "query")?.[1];
  const terms = reading.terms(tool.language);
  const isUsed = (token: Token): boolean => assignment.used.some((stretch) => overlaps(stretch, token));
  // A booking, a reservation and a purchase go by each other's names.
  const isBooking = (term: string): boolean => actionOfTerm(term, tool.language) === "book";
  const content = reading.tokens.filter((token) => !token.minor);
  const unexplained = reading.tokens.filter((token, at) => {
    const term = terms[at] ?? "";
    if (token.minor || isUsed(token) || (request.browses && ASKING_FOR.has(token.folded) && query)) return false;
    if (offers.length > 0 && introducesValue(tool, token)) return false;
    if (token.coded || /^\d/.test(term)) return true;
    const verb = request.verbs.find((one) => one.token === token);
    return !(
      (verb && tool.actions.has(verb.action)) ||
      (isBooking(term) && [...tool.subject].some(isBooking)) ||
      hasTerm(tool.terms, term) ||
      tool.exampleTerms.has(term) ||
      tool.parameterTerms.has(term)
    );
  });
  const { subject, shared } = wordingOf(tool, reading);

  const given = offers.filter(([slot]) => slot.kind !== "query" && slot.kind !== "free");
  const required = tool.slots.filter((slot) => slot.required);
  const shaped = given
    .filter(([slot]) => slot.kind === "identifier")
    .map(([, { score, shaped }]) => (shaped ? 1 : score > CUED ? 0.5 : 0));
  // A search takes any words at all, so taking them shows nothing.
  const swallowed = query ? content.filter((token) => overlaps(token, query)).length : 0;
  const explained = (content.length - unexplained.length - swallowed) / Math.max(1, content.length - swallowed / 2);
  const wording = 1 - 0.5 ** shared;
  // Without vectors, shared words stand in for shared meaning.
  const meaning = Math.max(0, Math.min(1.3, match?.meaning ?? (wording + (match?.words ?? 0)) * 0.6));
  const complete = required.length > 0 && required.every((slot) => given.some(([other]) => other === slot));
  const signs: Record<keyof typeof WEIGHTS, number | boolean> = {
    subject,
    wording,
    explained,
    meaning,
    shape: Math.max(0, ...shaped, assignment.contested.size > 0 && reading.codes.length > 0 ? 0.5 : 0),
    values: Math.min(2, given.filter(([, { score }]) => score >= CUED).length) / 2 + (complete ? 0.5 : 0),
    // Someone who gives the very code that a tool needs may describe the trouble in any words.
    backed: complete && given.some(([, offer]) => reading.codes.some((code) => overlaps(code, offer))) && meaning,
    askedFor: stance === "asked for" && (tool.acts ? 1 : 0.3),
    browsing: query !== undefined && !tool.acts && (request.browses ? 1 : stance === "asked for" ? 0.6 : 0),
    unaskedAction: tool.acts && stance === "open",
    general: request.general && !(request.browses && query),
    statement: request.states && (unexplained.length > 0 || request.closes),
    strayOrder: request.orders.some((token) => unexplained.includes(token)) && stance !== "asked for",
    strayTopic: request.enquires && request.impersonal && Math.min(2, unexplained.length) / Math.max(1, given.length),
    unnamed: subject === 0 && unexplained.length > 0 && given.length === 0 && !query && (shared === 0 || meaning < 1),
    othersCode: given.some(
      ([{ kind }, offer]) => kind === "identifier" && !offer.shaped && claimed.some((code) => overlaps(code, offer)),
    ),
    strayTime: leavesTime(tool, reading),
    strayCode: unexplained.some(({ coded }) => coded) && assignment.contested.size === 0,
    // With no argument to go by, words that the tool does not know are the only sign that it is the wrong one.
    nothingGiven: given.length === 0 && required.length === 0 && unexplained.length / Math.max(1, content.length),
  };
  const score = Object.entries(WEIGHTS).reduce(
    (sum, [sign, weight]) => sum + weight * Number(signs[sign as keyof typeof WEIGHTS]),
    0,
  );
  return { tool, score: Math.max(0, score), stance, assignment, unexplained };
}

/** "Friday at 9" says more than a tool that takes only a day can use. */
export function leavesTime({ slots }: KnownTool, reading: Reading): boolean {
  const takes = (kind: string): boolean => slots.some((slot) => slot.kind === kind);
  return takes("date") && !takes("time") && !takes("date-time") && reading.dates.some(({ value }) => value.time);
}
