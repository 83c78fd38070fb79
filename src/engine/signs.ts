// What speaks for and against each reading of a message. How much each sign counts is learned: see training/README.md.
import { LRUCache } from "lru-cache";
import type { Match } from "../search/search-index.js";
import { languageOf } from "../search/stop-words.js";
import { termsOf } from "../search/terms.js";
import { plainOf, wordsOf } from "../search/words.js";
import type { Assignment } from "./assign.js";
import { hasTerm, type KnownTool, takesCodeIn } from "./known-tool.js";
import { type Acts, isCommonWord } from "./learned/message.js";
import { positionIn } from "./pick-choice.js";
import { holds, termsOfRecord } from "./pick-record.js";
import type { FoundPassage } from "./proposal.js";
import { overlaps, type Token } from "./reading.js";
import { type Request, verbsFor } from "./request.js";
import { isMoment, isProse } from "./slot.js";
import { CUED } from "./values/offer.js";
import { OWN, PRICE } from "./vocabulary.js";
import { asksForSeveral, leavesTime, wordingOf } from "./wording.js";

/** Each from 0 to about 1, by a name that starts with the kind of reading that it is for. */
export type Signs = [kind: string, values: Record<string, number | boolean>][];

/** A message, with all that it is compared to. */
export interface Scene {
  request: Request;
  acts: Acts;
  tools: KnownTool[];
  matches: Map<string, Match>;
  passages: FoundPassage[];
  /** The tool of the latest call, or of the request that was just put to the visitor. */
  focus?: KnownTool;
}

/** A trade's own verb is new to the engine, but a tool that has it shows that "Recall it" asks for an action. */
export function actsFor(request: Request, tools: KnownTool[]): Acts {
  const { acts } = request.reading;
  if (request.enquires || !tools.some((tool) => tool.writes && verbsFor(request, tool).own)) return acts;
  return { ...acts, do: acts.do + acts.own + acts.more + acts.catalogue, own: 0, more: 0, catalogue: 0 };
}

/** The unavailable tools that fit a message better than any usable one. A paused copy of a tool is no rival to it. */
export function fittingBetter(
  unavailable: KnownTool[],
  usable: KnownTool[],
  matches: Map<string, Match>,
  { reading }: Request,
): KnownTool[] {
  const scoreOf = (tool: KnownTool): number =>
    (matches.get(tool.name)?.score ?? 0) + Number(takesCodeIn(tool, reading.codes, true));
  const best = unavailable.length > 0 ? Math.max(0, ...usable.map(scoreOf)) : 0;
  const isCopy = ({ profile }: KnownTool): boolean =>
    usable.some((tool) => tool.profile.description === profile.description);
  return unavailable.filter((tool) => scoreOf(tool) > best + 0.1 && !isCopy(tool));
}

/** The signs of the message alone. Every kind of reading has its own weights for them. */
function messageSigns({ request: { reading, enquires }, acts }: Scene): Signs[number][1] {
  const { things, codes, plain } = reading;
  return {
    always: 1,
    general: acts.general,
    catalogue: acts.catalogue,
    own: acts.own,
    do: acts.do,
    problem: acts.problem,
    person: acts.person,
    chat: acts.greeting + acts.thanks + acts.goodbye + acts.noted,
    thing: things.length > 0,
    code: codes.length > 0,
    my: OWN.test(plain),
    enquires,
  };
}

export function personSigns({ reading: { acts } }: Request): Signs {
  return [["person", { always: 1, person: acts.person, "person, as a logarithm": Math.log(acts.person + 0.001) / 5 }]];
}

/** "The second one" asks about a record of the last list, and not for that list again. */
export function pointsIntoList({ request, tools, focus }: Scene): boolean {
  const isDrawnOn = (tool: KnownTool): boolean =>
    tool.slots.some((slot) => tool.sourcesOf(slot).some((one) => one.tool === focus));
  return focus !== undefined && positionIn(request.reading) !== undefined && tools.some(isDrawnOn);
}

/** The signs that a tool's wording gives. They cost little, so every tool gets them. */
export function wordSigns(tool: KnownTool, scene: Scene): Signs {
  const { request, tools, matches, focus } = scene;
  const { reading } = request;
  const { subject, shared, example, said } = wordingOf(tool, reading);
  const { words = 0, meaning = 0 } = matches.get(tool.name) ?? {};
  const others = tools.filter((other) => other !== tool);
  const bestOther = Math.max(0, ...others.map(({ name }) => matches.get(name)?.meaning ?? 0));
  const isOwn = (term: string): boolean => hasTerm(tool.terms, term) || tool.exampleTerms.has(term);
  const verbs = verbsFor(request, tool);
  const asksPrice = PRICE.test(reading.plain);
  // Where no other tool gives a product's price, the search is taken to.
  const tellsPrices =
    tool.tellsPrices || (tool.kind === "search" && !tools.some((one) => one.kind === "detail" && one.tellsPrices));
  const follows = focus !== undefined && reading.codes.length + reading.things.length === 0 && tool.follows(focus);
  const signs = {
    meaning,
    "close meaning": Math.max(0, meaning - 1),
    "ahead in meaning": Math.max(-0.5, Math.min(0.5, meaning - bestOther)),
    words,
    subject,
    "subject unsaid": Math.min(2, [...tool.subject].filter((term) => !hasTerm(said, term)).length) / 2,
    shared: 1 - 0.5 ** shared,
    example,
    "word of its own": [...said].some((term) => isOwn(term) && !others.some(({ terms }) => terms.has(term))),
    "word of another": [...said].some((term) => !isOwn(term) && others.some((other) => other.subject.has(term))),
    member: [...said].some((term) => tool.memberTerms.has(term)),
    "asks its price": asksPrice && tellsPrices,
    "asks another price": asksPrice && !tellsPrices,
    "price unasked": !asksPrice && tellsPrices && tool.kind !== "search",
    "own verb": verbs.own,
    "like verb": verbs.alike,
    "other verb": verbs.foreign,
    "denied verb": verbs.denied,
    "code of its shape": takesCodeIn(tool, reading.codes),
    follows,
    "follows itself": follows && tool === focus,
  };
  return [
    [tool.kind, { ...messageSigns(scene), meaning, words }],
    ["tool", signs],
    [tool.writes ? "any write" : "any read", signs],
  ];
}

/** The signs of the values that a message gives a tool, and of the words that are then left over. */
export function valueSigns(
  tool: KnownTool,
  { request, tools }: Scene,
  assignment: Assignment,
  unexplained: Token[],
): Signs {
  const { reading } = request;
  const { values, contested, used } = assignment;
  const given = [...values].filter(([slot]) => !isProse(slot));
  const codes = given.filter(([{ kind }]) => kind === "identifier").map(([, offer]) => offer);
  const required = tool.slots.filter((slot) => slot.required && !isProse(slot));
  const lacking = required.filter((slot) => !values.has(slot));
  const words = unexplained.filter((token) => !reading.things.includes(token) && !token.coded);
  const takesDates = tool.slots.some(isMoment);
  const isDated = tools.some(({ slots }) => slots.some(isMoment)) && reading.dates.length > 0;
  const signs = {
    "shaped code": codes.some(({ shaped }) => shaped),
    "named code": codes.some(({ shaped, score }) => !shaped && score > CUED + 0.5),
    "loose code": codes.some(({ shaped, score }) => !shaped && score <= CUED + 0.5),
    "stray code": contested.size === 0 && reading.codes.some((code) => !used.some((one) => overlaps(one, code))),
    values: Math.min(2, given.length - codes.length) / 2,
    complete: required.length > 0 && lacking.length === 0,
    "lacks a code": lacking.some((slot) => slot.kind === "identifier" && tool.sourcesOf(slot).length === 0),
    "lacks a value": lacking.some(({ kind }) => kind !== "identifier"),
    "all explained": unexplained.length === 0,
    unexplained: Math.min(4, words.length) / 4,
    "rare word unexplained": words.some(({ folded }) => !isCommonWord(folded)),
    date: isDated && takesDates,
    "stray date": isDated && !takesDates,
    "stray time": leavesTime(tool, reading),
    "stray order": request.orders.some((token) => unexplained.includes(token)),
    several: asksForSeveral(tool, reading, assignment),
    "only a code, for the plain lookup": codes.length > 0 && words.length === 0 && tool.isPlainLookup(),
    "only a code, for another": codes.length > 0 && !tool.isPlainLookup() && wordingOf(tool, reading).shared === 0,
  };
  return [
    ["tool", signs],
    [tool.writes ? "any write" : "any read", signs],
  ];
}

/** Where a passage's meaning is not known, it must have this share of the question's words. */
const LEAST_WORDS = 0.3;
const NEARLY_ALL = 0.75;

interface PassageWords {
  all: Set<string>;
  heading: Set<string>;
  language: string;
  /** The folded words of all of it, and of its last heading. */
  plain: string;
  headingPlain: string;
}

const passageWords = new LRUCache<string, PassageWords>({ max: 500 });

function wordsOfPassage({ title, heading, text }: FoundPassage, { reading }: Request): PassageWords {
  const key = `${reading.language} ${title} ${heading} ${text}`;
  const known = passageWords.get(key) ?? {
    all: termsOfRecord({ title, heading: heading ?? "", lines: text.match(/.{1,400}(?:\s|$)/gs) }, reading),
    heading: new Set(termsOf(heading?.split(" › ").at(-1) ?? title, reading.language)),
    language: languageOf(wordsOf(text)),
    plain: ` ${plainOf(`${heading} ${text}`)} `,
    headingPlain: plainOf(heading?.split(" › ").at(-1) ?? title),
  };
  passageWords.set(key, known);
  return known;
}

/** Whether a passage speaks of every thing that the message names. One that does not may be about another. */
function coversThings(passage: FoundPassage, request: Request): boolean {
  const { reading } = request;
  return reading.things.every((token) => token.minor || holds(wordsOfPassage(passage, request).all, token, reading));
}

/**
 * Whether a passage can be the answer. "How often do I fertilise a fern?" is not answered by one on watering ferns, so
 * the clause that it matches may have no uncommon word that it lacks, unless it has nearly all the others.
 */
export function coversQuestion(passage: FoundPassage, request: Request): boolean {
  const { reading } = request;
  const { all } = wordsOfPassage(passage, request);
  const content = reading.tokens.filter((token) => !token.minor && !token.coded && !/^\d/.test(token.folded));
  const found = content.filter((token) => holds(all, token, reading));
  const asking = content.filter(({ clause }) => found.some((token) => token.clause === clause));
  const lacking = asking.filter((token) => !found.includes(token));
  const isName = (token: Token): boolean =>
    reading.language !== "de" &&
    reading.isCapitalised(token) &&
    reading.before(token, 1).length > 0 &&
    !reading.inDate(token);
  const lacksWord = lacking.some((token) => !isCommonWord(token.folded) || isName(token));
  if (!coversThings(passage, request) || (lacksWord && found.length < NEARLY_ALL * asking.length)) return false;
  return passage.meaning !== undefined || passage.words >= LEAST_WORDS;
}

export function passageSigns(passage: FoundPassage, scene: Scene): Signs {
  const { request, passages } = scene;
  const { reading } = request;
  const { words, meaning = 0 } = passage;
  const { all, heading, language, plain, headingPlain } = wordsOfPassage(passage, request);
  const others = passages.filter((other) => other !== passage);
  const content = reading.tokens.filter((token) => !token.minor && !token.coded && !/^\d/.test(token.folded));
  const missing = content.filter((token) => !holds(all, token, reading));
  const said = new Set(reading.terms(reading.language));
  const inHeading = [...heading].filter((term) => hasTerm(said, term)).length;
  const hasPrice = /\p{Sc}|\b[A-Z]{3} ?\d|\d ?[A-Z]{3}\b|\bfree\b/u.test(passage.text);
  const isRare = ({ folded }: Token): boolean => !isCommonWord(folded);
  const signs = {
    meaning,
    "close meaning": Math.max(0, meaning - 0.8),
    "ahead in meaning": Math.max(-0.5, Math.min(0.5, meaning - Math.max(0, ...others.map((one) => one.meaning ?? 0)))),
    words,
    "ahead in words": Math.max(-0.5, Math.min(0.5, words - Math.max(0, ...others.map((one) => one.words)))),
    "no meaning": passage.meaning === undefined,
    covered: 1 - missing.length / Math.max(1, content.length),
    "all covered": missing.length === 0 && content.length > 0,
    "words found": Math.min(3, content.length - missing.length) / 3,
    "nothing found": missing.length === content.length,
    "rare word found": content.some((token) => isRare(token) && !missing.includes(token)),
    "rare word missing": Math.min(2, missing.filter(isRare).length) / 2,
    "thing missing": !coversThings(passage, request),
    heading: inHeading / Math.max(1, heading.size),
    "word in heading": inHeading > 0,
    "whole heading": headingPlain.length > 0 && ` ${reading.plain} `.includes(` ${headingPlain} `),
    "pair found": reading.tokens.some(
      (token, at) => !token.minor && plain.includes(` ${token.folded} ${reading.tokens[at + 1]?.folded} `),
    ),
    "only one with a word": content.some(
      (token) =>
        !missing.includes(token) && others.every((other) => !holds(wordsOfPassage(other, request).all, token, reading)),
    ),
    "asks its price": PRICE.test(reading.plain) && hasPrice,
    "asks another price": PRICE.test(reading.plain) && !hasPrice,
    "same language": language === reading.language,
  };
  return [["passage", { ...messageSigns(scene), ...signs }]];
}
