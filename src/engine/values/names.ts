import type { Span } from "../../extract/span.js";
import { stem } from "../../search/terms.js";
import { wordSet } from "../../search/words.js";
import { actionOfTerm, hasTerm } from "../known-tool.js";
import { overlaps, type Reading, type Stretch, type Token } from "../reading.js";
import { ROLES } from "../slot.js";
import { ENQUIRY, YES } from "../vocabulary.js";
import { CUED, cueBefore, leadOf, namesSlot, type Offer, POSSIBLE, type Search } from "./offer.js";

const QUOTED =
  /(?<![\p{L}\d])(?:"([^"\n]{1,200})"|'([^\n]{1,200}?)'|[“„«‘]([^”“»’\n]{1,200})[”“»’]|`([^`\n]{1,200})`)(?![\p{L}\d])/gu;
export const INSIDE_A_NAME = wordSet("of the de del la le da do von van der den am upon");
const NAMING = wordSet("called named titled call name title label");
const NAME_ENDING = /(?:-\p{L}+)+|(?<=\.\p{Lu})\./uy;
const LONGEST_NAME = 4;

export function quotesIn({ text }: Reading): Span<string>[] {
  return Array.from(text.matchAll(QUOTED), ({ 0: quoted, index: start }) => ({
    text: quoted,
    value: quoted.slice(1, -1).trim(),
    start,
    end: start + quoted.length,
  }));
}

/** Short text: a city, a person, a title. */
export function nameOffers(search: Search): Offer[] {
  const { slot, tool, reading, asked } = search;
  const quotes = quotesIn(reading);
  const offers: Offer[] = quotes.map((quote) => ({ ...quote, score: 1.5 + cueOf(search, quote) }));
  const add = (stretch: Stretch, score: number, guessed: boolean): void => {
    if (score < POSSIBLE - 1 || quotes.some((quote) => overlaps(quote, stretch))) return;
    const value = reading.text.slice(stretch.start, stretch.end);
    offers.push({ value, ...stretch, score, guessed });
  };
  const isToolWord = ({ folded }: Token): boolean => {
    const term = stem(folded, tool.language);
    return hasTerm(tool.terms, term) || slot.nameTerms.has(term) || actionOfTerm(term, tool.language) !== undefined;
  };
  const place = slot.roles.includes(ROLES.place);
  const names = namesIn(reading, isToolWord);
  const textSlots = tool.slots.filter(({ kind }) => kind === "text");
  const onlyTaker = !place && textSlots.every((other) => other === slot || other.roles.includes(ROLES.place));
  for (const name of names) {
    const cue = cueOf(search, name);
    // Without a word to introduce it, a name is anybody's guess, unless the tool takes nothing else.
    const base =
      cue > 0 || asked || tool.slots.filter((other) => other.required).length === 1 || !place ? POSSIBLE : 0.5;
    const fullName = onlyTaker && cue === 0 && !slot.required && reading.text.slice(name.start, name.end).includes(" ");
    add(name, fullName ? CUED : base + cue, cue < 1);
  }
  for (const run of runsOf(
    reading,
    (token) => !token.minor && !token.coded && !isToolWord(token) && !/^\d/.test(token.folded),
  )) {
    if (run.length > LONGEST_NAME || names.some((name) => overlaps(name, stretchOf(run)))) continue;
    const stretch = stretchOf(run);
    const rest = reading.tokens.filter((token) => !token.minor && !overlaps(token, stretch) && !isToolWord(token));
    const [lead] = reading.before(stretch, 1);
    // Someone who capitalises names has not given one in lower case.
    const careless =
      names.length === 0 &&
      (asked || !tool.slots.some((other) => other.terms.has(stem(run[0]?.folded ?? "", tool.language)))) &&
      lead !== undefined &&
      (lead.folded !== "to" || reading.plain.includes("from ")) &&
      lead.folded !== "the";
    const cue = cueOf(search, stretch);
    if (asked && rest.length === 0 && !YES.test(reading.plain) && !ENQUIRY.test(reading.plain) && !run[0]?.negated)
      add(stretch, POSSIBLE + cue, true);
    else if (careless && cue >= 1 && (place || slot.roles.includes(ROLES.person) || NAMING.has(lead.folded)))
      add(stretch, Math.min(cue, CUED - 0.1), true);
  }
  return offers;
}

function cueOf(search: Search, stretch: Stretch): number {
  const { slot, reading } = search;
  const [next] = reading.after(stretch, 1);
  const [lead] = leadOf(reading, stretch);
  const named = slot.nameTerms.has("name") || slot.nameTerms.has("titl");
  const follows = namesSlot(slot, next) || slot.roles.some((role) => role.after?.has(next?.folded ?? ""));
  const place = slot.roles.includes(ROLES.place);
  const misplaced = !place && (lead?.folded === "in" || lead?.folded === "near");
  // One is "at" a venue and "in" a city.
  const venue = place && lead?.folded === "at" ? 0.5 : 0;
  const naming = named && NAMING.has(reading.before(stretch, 2).find(({ folded }) => folded !== "it")?.folded ?? "");
  return cueBefore(search, stretch) + (follows ? 1 : 0) + (naming ? 1.5 : 0) - (misplaced ? 1.5 : 0) - venue;
}

/** Runs of capitalised words: "New York, NY", "Dr. Ada Lovelace", "12 Mill Lane". */
function namesIn(reading: Reading, isToolWord: (token: Token) => boolean): Stretch[] {
  const { text, tokens } = reading;
  const isCapital = (token?: Token): boolean => reading.isCapitalised(token);
  const names: Stretch[] = [];
  let last: Token | undefined;
  for (const [i, token] of tokens.entries()) {
    if (!isCapital(token) || token.coded || /^(?:i|you)(?:m|d|ll|ve|re)?$/.test(token.folded) || reading.inDate(token))
      continue;
    const previous = tokens[i - 1];
    const open = names.at(-1);
    const gap = last ? text.slice(last.end, token.start) : "";
    const joined =
      /^(?:[ -]|\.? ?| & |['’]s? )$/.test(gap) ||
      INSIDE_A_NAME.has(gap.trim()) ||
      (/^, ?$/.test(gap) && !token.minor) ||
      /^, [A-Z]{2}$/.test(text.slice(last?.end, token.end));
    if (open && last?.sentence === token.sentence && joined) open.end = token.end;
    else if (previous?.sentence !== token.sentence && (token.minor || isToolWord(token) || !isCapital(tokens[i + 1])))
      continue;
    else {
      const house =
        previous &&
        /^\d+(?:st|nd|rd|th)?$/.test(previous.folded) &&
        isCapital(tokens[i + 1]) &&
        text.slice(previous.end, token.start) === " " &&
        !reading.inDate(previous);
      names.push({ start: house ? previous.start : token.start, end: token.end });
    }
    last = token;
  }
  // A name runs on through a hyphen, and initials keep their last full stop.
  for (const name of names) {
    NAME_ENDING.lastIndex = name.end;
    name.end += NAME_ENDING.exec(text)?.[0].length ?? 0;
    // "Ada's account" is Ada's, and "at McDonald's" is not McDonald's.
    if (/['’]s$/.test(text.slice(name.start, name.end)) && reading.after(name, 1)[0]?.minor === false) name.end -= 2;
  }
  return names.filter((name) => !tokens.every((token) => !overlaps(token, name) || isToolWord(token)));
}

/** Unbroken runs of the words that pass a test. Dates break them. */
function runsOf(reading: Reading, passes: (token: Token) => boolean): Token[][] {
  const runs: Token[][] = [];
  let previous: Token | undefined;
  for (const token of reading.tokens) {
    const passed = passes(token) && !reading.inDate(token);
    if (passed && previous?.clause === token.clause) runs.at(-1)?.push(token);
    else if (passed) runs.push([token]);
    previous = passed ? token : undefined;
  }
  return runs;
}

export function stretchOf(tokens: Token[]): Stretch {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}
