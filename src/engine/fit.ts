import type { Match } from "../search/search-index.js";
import { type Assignment, assign, nothingAssigned } from "./assign.js";
import type { KnownTool } from "./known-tool.js";
import { overlaps, type Stretch, type Token } from "./reading.js";
import { type Request, type Stance, stanceOf } from "./request.js";
import { CUED, type Offer } from "./values/offer.js";
import { SHOPPING } from "./vocabulary.js";
import { asksForSeveral, leavesTime, unexplainedIn, wordingOf } from "./wording.js";

/** How well a tool answers a message taken on its own. */
export interface Fit {
  tool: KnownTool;
  /** 0 when the tool is ruled out, and about 1 when everything speaks for it. */
  score: number;
  stance: Stance;
  assignment: Assignment;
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
  accounted: 0.1,
  askedFor: 0.12,
  browsing: 0.5,
  shopping: 0.12,
  unaskedAction: -0.15,
  general: -0.3,
  statement: -0.5,
  strayOrder: -0.3,
  strayTopic: -0.2,
  unnamed: -0.2,
  othersCode: -0.6,
  strayTime: -0.15,
  several: -0.25,
  rambling: -0.2,
  strayCode: -0.15,
  nothingGiven: -0.3,
};

/** `claimed` are the codes that plainly belong to some tool. */
export function fitOf(tool: KnownTool, request: Request, match: Match | undefined, claimed: Stretch[]): Fit {
  const { reading } = request;
  const stance = stanceOf(request, tool);
  if (stance === "ruled out") return { tool, score: 0, stance, assignment: nothingAssigned(), unexplained: [] };
  const assignment = assign(tool, reading);
  const offers = [...assignment.values];
  const query = offers.find(([slot]) => slot.kind === "query")?.[1];
  const content = reading.tokens.filter((token) => !token.minor);
  const unexplained = unexplainedIn(request, tool, assignment);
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
  const isPlainCode = (offer: Offer): boolean =>
    reading.codes.some((code) => overlaps(code, offer) && (offer.score >= CUED || code.value === String(offer.value)));
  const signs: Record<keyof typeof WEIGHTS, number | boolean> = {
    subject,
    wording,
    explained,
    meaning,
    shape: Math.max(0, ...shaped, assignment.contested.size > 0 && reading.codes.length > 0 ? 0.5 : 0),
    values: Math.min(2, given.filter(([, { score }]) => score >= CUED).length) / 2 + (complete ? 0.5 : 0),
    // Someone who gives the very code that a tool needs may describe the trouble in any words.
    backed: complete && given.some(([, offer]) => isPlainCode(offer)) && meaning,
    accounted: complete && unexplained.length === 0,
    askedFor: stance === "asked for" && (tool.acts ? 1 : 0.3),
    browsing: query !== undefined && !tool.acts && (request.browses ? 1 : stance === "asked for" ? 0.6 : 0),
    shopping: query !== undefined && !tool.acts && request.browses && SHOPPING.test(reading.plain),
    unaskedAction: tool.acts && stance === "open",
    general: request.general && !(request.browses && query),
    statement: request.states && (unexplained.length > 0 || request.closes),
    strayOrder: request.orders.some((token) => unexplained.includes(token)) && stance !== "asked for",
    // A question in other words is about another matter, unless it plainly means the same.
    strayTopic:
      request.enquires &&
      request.impersonal &&
      (Math.min(2, unexplained.length) / Math.max(1, given.length)) * Math.min(1.5, 2.8 - 2 * meaning),
    rambling: !given.some(([, offer]) => isPlainCode(offer)) && Math.min(1, Math.max(0, unexplained.length - 4) / 8),
    unnamed: subject === 0 && unexplained.length > 0 && given.length === 0 && !query && (shared === 0 || meaning < 1),
    othersCode: given.some(
      ([{ kind }, offer]) => kind === "identifier" && !offer.shaped && claimed.some((code) => overlaps(code, offer)),
    ),
    strayTime: leavesTime(tool, reading),
    several: asksForSeveral(tool, reading, assignment),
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
