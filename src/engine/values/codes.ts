import { type Fit, fitShape, shapeOf } from "../../extract/shape.js";
import type { Span } from "../../extract/span.js";
import type { Json } from "../../protocol/json.js";
import type { JsonSchema } from "../../protocol/json-schema.js";
import { stem } from "../../search/terms.js";
import { hasTerm } from "../known-tool.js";
import { overlaps, type Token } from "../reading.js";
import { ACTION_OF, YES } from "../vocabulary.js";
import { dictatedIn, laidOut } from "./dictated.js";
import { quotesIn } from "./names.js";
import { CUED, cueBefore, isListedAfter, leadOf, namesSlot, type Offer, POSSIBLE, type Search } from "./offer.js";

const BY_FIT: Record<Fit["match"], number> = {
  exact: 4,
  similar: 2.5,
  completed: POSSIBLE,
  unknown: POSSIBLE,
};
const BARE_NAME = /^(?:i?id|pk|index|key|number|no|nr|ref|reference)$/i;
const LABEL = /\b(?:number|no|id|identifier|code|reference)s?(?: is)?[ .:=#]*$/i;

export function contactOffers(search: Search): Offer[] {
  const { slot, reading } = search;
  const local =
    slot.kind === "phone" ? Array.from(reading.text.matchAll(/(?<![\w+-])\(?\d(?:[ ()-]{0,2}\d){6,14}\b/g)) : [];
  const written = reading.codes.filter(({ kind }) => kind === slot.kind).map((code) => ({ ...code, score: 3 }));
  const dialled = local
    .map(({ 0: value, index: start }) => ({ value, start, end: start + value.length, score: POSSIBLE }))
    .filter((number) => !written.some((code) => overlaps(code, number)) && !reading.inDate(number));
  return [...written, ...dialled].map((offer) => ({ ...offer, score: offer.score + cueBefore(search, offer) }));
}

export function identifierOffers(search: Search): Offer[] {
  const dictated = dictatedIn(search);
  // A piece of a code is no code: "ORD 7 7 3 3" gives neither `ORD` nor `ORD-7`.
  const joined = dictated.flatMap((run) => dictatedOffers(search, run));
  const isPiece = (offer: Offer): boolean =>
    joined.some((run) => overlaps(run, offer)) ||
    (!/\d{4}|\d\D|\D\d/.test(search.reading.text.slice(offer.start, offer.end)) &&
      dictated.some((run) => overlaps(run, offer)));
  return [...joined, ...writtenOffers(search).filter((offer) => !isPiece(offer))];
}

/** A code in pieces needs its prefix, the parameter's name before it, or to be the whole answer. */
function dictatedOffers(search: Search, run: Span<string>): Offer[] {
  const { slot, reading, known } = search;
  const { examples, prefixes, pattern } = shapeOf(slot.schema);
  // In "seven seven double three" and "seven oh three", the number that follows shows that the run is only a part.
  const [next, further] = reading.after(run, 2);
  const goesOn = next && (next.folded === "of" || reading.numbers.some((number) => overlaps(number, further ?? next)));
  if (goesOn || isAmount(search, run)) return [];

  const alike = laidOut(run.value, slot.schema);
  const fit = fitShape(alike ?? run.value, slot.schema);
  const alone = isAlone({ ...search, asked: search.asked || (known !== undefined && alike !== undefined) }, run);
  const prefixed = prefixes.length > 0 && fit?.match === "exact" && /^\D/.test(run.value);
  const [lead] = leadOf(reading, run);
  const named = namesSlot(slot, lead) || ACTION_OF.has(lead?.folded ?? "") || isLabelled(search, run);
  // A plate or a postcode that ends in letters keeps its space: "XY65 ZZT".
  if (alone && !alike && !pattern && /^[A-Z\d]{2,} [A-Z]{2,3}$/.test(run.text))
    return offer(slot.schema, run, run.text, CUED + 0.5);
  const said = fit?.value ?? run.value;
  let taken: boolean;
  if (alike) taken = alone || prefixed || named;
  // With no example to lay it out by, only a prefix and digits can be joined up.
  else if (prefixes.length > 0) taken = !!fit && /^[a-z]*\d{3,}$/i.test(run.value) && (alone || (prefixed && !next));
  else if (alone) taken = !!fit || !pattern;
  else taken = !!fit && examples.length === 0 && named && !next && /^\d+$/.test(said) && said !== "1";
  const score = prefixed ? BY_FIT.exact : CUED + 0.5;
  return taken ? offer(slot.schema, run, said, score).map((one) => ({ ...one, shaped: prefixed })) : [];
}

/** The message answers the question for this slot, and says nothing else. "Only 2" and "2 of them" count something. */
function isAlone({ slot, reading, asked }: Search, span: Span<string>): boolean {
  const [lead] = leadOf(reading, span);
  const counts =
    reading.after(span, 1)[0]?.folded === "of" ||
    (lead?.minor &&
      reading.text.charAt(lead.end) === " " &&
      !/^(?:its?|thats?|this)$/.test(lead.folded) &&
      !YES.test(lead.folded));
  return (
    asked && !counts && reading.tokens.every((token) => overlaps(token, span) || token.minor || namesSlot(slot, token))
  );
}

function writtenOffers(search: Search): Offer[] {
  const { slot, tool, reading, asked } = search;
  const codes = reading.codes.filter(({ kind }) => kind !== "email" && kind !== "phone" && kind !== "url");
  const { examples, prefixes, pattern } = shapeOf(slot.schema);
  const offers = codes.flatMap((code): Offer[] => {
    const fit = fitShape(code.value, slot.schema);
    const cue =
      Math.max(slot.roles.length > 0 ? -Infinity : 0, cueBefore(search, code)) + (isLabelled(search, code) ? 1 : 0);
    if (fit?.match !== "exact" && belongsElsewhere(search, code)) return [];
    if (code.kind === "digits" && cue <= 0 && (reading.inDate(code) || isAmount(search, code))) return [];
    if (fit)
      return offer(slot.schema, code, fit.value, BY_FIT[fit.match] + cue).map((one) => ({
        ...one,
        shaped: fit.match === "exact",
      }));
    // One example does not show every form that a code can take.
    const alike = examples.some(
      (example) => example.length === code.value.length && !/[-_]/.test(example + code.value),
    );
    if (pattern || !(alike || cue > 0 || asked)) return [];
    return offer(slot.schema, code, code.value, POSSIBLE + cue / 2, !(alike && cue > 0));
  });
  // A short number, capitals or a quotation are an identifier only where they are introduced as one.
  const others = [
    ...reading.text.matchAll(/(?<![\w#.,:/$€£-])(?:\d{1,3}|[A-Z]{3,}(?:[-_][A-Z]+)*)(?![\w-]|[.,:/]\d)/g),
  ].map(({ 0: text, index: start }) => ({ text, value: text, start, end: start + text.length }));
  // A word in lower case is one only as the answer for a parameter that may hold a word, such as a user name.
  const word = asked && /^\s*[\p{L}_.]+\s*$/u.test(reading.text) && others.length === 0 ? reading.tokens[0] : undefined;
  if (
    word &&
    !word.minor &&
    tool.sourcesOf(slot).length === 0 &&
    (pattern || (examples.length === 0 && !/(?:id|number|no)$/i.test(slot.name)))
  ) {
    const text = reading.text.trim().replace(/\.$/, "");
    others.push({ text, value: text, start: word.start, end: word.start + text.length });
  }
  for (const span of [...quotesIn(reading), ...others]) {
    const alone = isAlone(search, span);
    const [lead] = leadOf(reading, span);
    const named =
      lead &&
      !lead.folded.endsWith("ed") &&
      (hasTerm(slot.nameTerms, stem(lead.folded, slot.language)) || numbersRecord(search, lead, span));
    const previous = examples.length === 0 ? offers.findLast(({ end }) => end < span.start) : undefined;
    const listed = previous !== undefined && /^\d+$/.test(span.text) && isListedAfter(slot, reading, previous, span);
    const introduced =
      named ||
      (listed && !reading.inDate(span) && !tool.acts) ||
      (isLabelled(search, span) && !belongsElsewhere(search, span));
    if (!(alone || introduced) || codes.some((code) => overlaps(code, span)) || isAmount(search, span)) continue;
    if (!/\d/.test(span.text) && reading.text === reading.text.toUpperCase() && !alone) continue;
    // "Order ASAP" names no order where orders have digits.
    if (!/\d/.test(span.text) && prefixes.some((prefix) => /\W$|_$/.test(prefix)) && !fitShape(span.value, slot.schema))
      continue;
    const fit = fitShape(span.value, slot.schema);
    const guessed = !fit || (fit.match === "unknown" && !alone && /^[A-Z]+$/.test(span.text));
    if (fit || !pattern)
      offers.push(...offer(slot.schema, span, fit?.value ?? span.value, named ? CUED + 0.5 : CUED, guessed));
  }
  return offers;
}

/** A parameter called just `id` goes by the name of what its tool is about: "ticket 7". */
function numbersRecord({ slot, tool, reading }: Search, lead: Token, span: Span<string>): boolean {
  if (!BARE_NAME.test(slot.name) || lead.minor || !/^\d+$/.test(span.text)) return false;
  const term = stem(lead.folded, tool.language);
  const rivals = tool.slots.filter((other) => other !== slot && other.kind === "identifier");
  const isOwn = tool.subject.has(term) || (rivals.length === 0 && tool.terms.has(term) && !ACTION_OF.has(lead.folded));
  return (
    isOwn &&
    !rivals.some(({ terms }) => terms.has(term)) &&
    !reading.inDate(span) &&
    !reading.lengths.some((length) => overlaps(length, span))
  );
}

/** The identifier in its parameter's type. Digits past the safe range stay text, which a call sends whole. */
export function typedIdentifier(value: string, schema: JsonSchema): Json | undefined {
  const types = [schema.type ?? "string"].flat();
  if (types.includes("string")) return value;
  if (!/^\d+$/.test(value)) return undefined;
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

function offer(
  schema: JsonSchema,
  { start, end }: Span<string>,
  said: string,
  score: number,
  guessed = false,
): Offer[] {
  const value = typedIdentifier(said, schema);
  return value === undefined ? [] : [{ value, start, end, score, guessed }];
}

/** "My flat number is 7733" gives no order number. */
function belongsElsewhere({ slot, tool, reading }: Search, code: Span<string>): boolean {
  const [lead] = leadOf(reading, code);
  if (!lead || lead.minor || lead.coded || namesSlot(slot, lead)) return false;
  const term = stem(lead.folded, tool.language);
  if (tool.slots.some(({ kind, nameTerms }) => kind === "identifier" && nameTerms.has(term))) return true;
  return (
    LABEL.test(reading.text.slice(lead.end, code.start)) &&
    !hasTerm(tool.terms, term) &&
    !slot.name.toLowerCase().includes(term)
  );
}

function isAmount({ reading }: Search, span: Span<string>): boolean {
  const [next] = reading.after(span, 1);
  const counted = next !== undefined && !next.minor && /^\d+$/.test(span.text) && /[^su]s$/.test(next.folded);
  return counted || /\p{Sc} ?$/u.test(reading.text.slice(Math.max(0, span.start - 2), span.start));
}

function isLabelled({ reading }: Search, { start }: Span<string>): boolean {
  return LABEL.test(reading.text.slice(Math.max(0, start - 20), start));
}
