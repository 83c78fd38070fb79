import { STOP_WORDS } from "../../search/stop-words.js";
import { stem } from "../../search/terms.js";
import { hasTerm, type KnownTool } from "../known-tool.js";
import { isCommonWord } from "../learned/message.js";
import { overlaps, type Reading, type Stretch, type Token } from "../reading.js";
import { quotesIn, stretchOf } from "./names.js";
import { CUED, cueBefore, type Offer, POSSIBLE, type Search } from "./offer.js";

/** A summary needs more than the request to file one. */
const FEWEST_WORDS_OF_SUBSTANCE = 3;

/** What a search is for: a quotation, or the thing that the message names, in the visitor's own words. */
export function queryOffers({ slot, tool, reading, asked }: Search, taken: Stretch[]): Offer[] {
  const isFree = (stretch: Stretch): boolean => !taken.some((other) => overlaps(other, stretch));
  const quotes = quotesIn(reading).filter(isFree);
  if (quotes.length > 0) return quotes.map((quote) => ({ ...quote, score: CUED + 1 }));
  const named = nameWords(reading, tool).filter(isFree);
  const terms = reading.terms(tool.language);
  const content = reading.tokens.filter((token) => !token.minor && isFree(token));
  // "What plans are there?" searches for plans, though the description names them. "Search the catalogue" gives no query.
  const kinds = content.filter(
    (token) =>
      /[^s]s$/.test(token.folded) &&
      hasTerm(tool.terms, terms[reading.tokens.indexOf(token)] ?? "") &&
      !tool.subject.has(stem(token.folded, tool.language)),
  );
  const words =
    asked && (named.length === 0 || reading.tokens.length <= 4) ? content : named.length > 0 ? named : kinds;
  // "A plant for a dark room" names only the search's own noun, so what it is for belongs to the query.
  const [best] = stretchesOfThings(reading, words, asked);
  const isVague = words.every(
    (word) => !best || !overlaps(word, best) || tool.subject.has(stem(word.folded, tool.language)),
  );
  const stretch = (isVague && (best || reading.acts.catalogue > 0.5) && needIn(reading, content)) || best;
  if (!stretch) return [];
  const score = slot.required || reading.things.length > 0 || tool.slots.length === 1 ? CUED : POSSIBLE;
  const guessed = words.some((token) => token.coded || !overlaps(token, stretch));
  return [{ value: reading.text.slice(stretch.start, stretch.end), ...stretch, score, guessed }];
}

/** The words around a "for" that has some on both sides, to the end of its clause. */
function needIn(reading: Reading, content: Token[]): Stretch | undefined {
  const joint = reading.tokens.find(
    (token) => token.folded === "for" && reading.before(token, 1).some((one) => content.includes(one)),
  );
  const words = joint
    ? [...reading.before(joint, 1), ...reading.after(joint, 6).filter((token) => content.includes(token))]
    : [];
  return words.length > 1 && !words.some((word) => reading.inDate(word)) ? stretchOf(words) : undefined;
}

/** The things that some of a message's words name, the likeliest first. */
export function thingsNamed(reading: Reading, words: Token[], isAnswer = false): string[] {
  return stretchesOfThings(reading, words, isAnswer).map(({ start, end }) => reading.text.slice(start, end));
}

/** Runs of these words. Small words may stand inside a run, and at its end if they belong to a name: "Xbox One". */
function stretchesOfThings(reading: Reading, words: Token[], takesDates: boolean): Stretch[] {
  const { tokens, things } = reading;
  const isWord = (token: Token): boolean =>
    words.includes(token) && (takesDates || things.includes(token) || !reading.inDate(token));
  const isName = (token: Token): boolean =>
    reading.isCapitalised(token) && reading.before(token, 1).length > 0 && token.folded !== "i";
  const runs: Token[][] = [];
  for (const [at, token] of tokens.entries()) {
    const run =
      runs.at(-1)?.at(-1) === tokens[at - 1] && tokens[at - 1]?.clause === token.clause ? runs.at(-1) : undefined;
    // Between "a" and a thing, a filler describes the thing: "a right hand mirror".
    const [previous, next] = [tokens[at - 1], tokens[at + 1]];
    const describes =
      !STOP_WORDS[reading.language].has(token.folded) &&
      !!next &&
      things.includes(next) &&
      (previous?.minor === false || /^(?:an?|the|any)$/.test(previous?.folded ?? ""));
    const joins = token.minor
      ? describes || things.includes(token) || (isName(token) && run?.some(isName))
      : isWord(token);
    if (joins && run) run.push(token);
    else if (joins) runs.push([token]);
  }
  const isEdge = (token: Token): boolean => !STOP_WORDS[reading.language].has(token.folded);
  const rankOf = (run: Token[]): number =>
    Number(run.some((token) => things.includes(token))) + Number(run.some(isName));
  return runs
    .filter((run) => run.some(isWord))
    .sort((a, b) => rankOf(b) - rankOf(a))
    .map((run) => stretchOf(run.slice(run.findIndex(isEdge), run.findLastIndex(isEdge) + 1)));
}

/** The words that may name a thing: those that look like one, and any that are new to both the engine and the tool. */
export function nameWords(reading: Reading, tool: KnownTool): Token[] {
  const terms = reading.terms(tool.language);
  return reading.tokens.filter(
    (token, at) =>
      !token.minor &&
      (reading.things.includes(token) ||
        (!token.negated &&
          !/^\d+$/.test(token.folded) &&
          !isCommonWord(token.folded) &&
          !hasTerm(tool.terms, terms[at] ?? ""))),
  );
}

/** Searches with fewer of a query's words: without plurals and the search's own noun, and then with each word alone. */
export function narrowerQueries({ tokens, text }: Reading, { subject, language }: KnownTool): string[] {
  const words = tokens.filter(({ minor, folded }) => !minor && !subject.has(stem(folded, language)));
  const singular = words.map(({ start, end }) =>
    text.slice(start, end).replace(/(?<=..(?:ss|x|ch|sh))es$|(?<=..[^su])s$/, ""),
  );
  const alone = singular.filter((word) => word.length > 2).reverse();
  return [...new Set([singular.join(" "), ...alone])].filter((query) => query && query !== text).slice(0, 3);
}

/** A message, a summary, a reason: a quotation, the answer to a question, or else all that the visitor wrote. */
export function freeTextOffers(search: Search, taken: Stretch[]): Offer[] {
  const { tool, reading, asked } = search;
  const quotes = quotesIn(reading).filter((quote) => !taken.some((other) => overlaps(other, quote)));
  if (quotes.length > 0 && !asked)
    return quotes.map((quote) => ({ ...quote, score: 1.5 + cueBefore(search, quote), guessed: true }));
  const substance = reading.tokens.filter(
    (token) =>
      !token.minor &&
      !hasTerm(tool.terms, stem(token.folded, tool.language)) &&
      !taken.some((other) => overlaps(other, token)),
  );
  if (substance.length < (asked ? 1 : FEWEST_WORDS_OF_SUBSTANCE)) return [];
  // It takes no words away from other slots, nor does it show that the tool was meant.
  return [{ value: reading.message.trim(), start: 0, end: 0, score: POSSIBLE, guessed: true }];
}
