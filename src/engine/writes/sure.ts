import { wallClock } from "../../extract/dates/calendar.js";
import { findLengths } from "../../extract/lengths.js";
import type { Span } from "../../extract/span.js";
import { stem } from "../../search/terms.js";
import { spellOut } from "../../search/words.js";
import type { SlotOffer } from "../assign.js";
import { hasTerm, type KnownTool } from "../known-tool.js";
import { overlaps, type Reading, type Stretch, type Token } from "../reading.js";
import type { Request } from "../request.js";
import { isMoment, ROLES, type Slot, type Values } from "../slot.js";
import { laidOut } from "../values/dictated.js";
import { momentsIn } from "../values/moments.js";
import { CUED, introducesValue, leadOf, namesSlot, type Offer, POSSIBLE } from "../values/offer.js";
import { ACTION_OF, ELLIPSIS, NEGATORS, phrases, RELATIVE, STATEMENT, WISH, YES } from "../vocabulary.js";
import { isEndOfPeriod, isWholeAmount, namesTimeZone } from "./whole.js";

/** A message, with what is known of the write that it is read for. */
export interface Setting {
  tool: KnownTool;
  request: Request;
  reading: Reading;
  /** The slots that the message answers a question for. */
  expected: Map<Slot, number>;
  known: Values;
  lengths: Span<number>[];
}

/** What follows one of these is not wanted. */
const EXCLUDING = phrases(
  "(?:any[a-z]*(?: [a-z]+)? but | except(?: for)? | other than | apart from)(?: on| an?| the)?$",
);

/** Whether the words of an offer plainly are a whole, wanted value for its slot. */
export function isSure(offer: SlotOffer, setting: Setting): boolean {
  const { slot, score, guessed } = offer;
  const asked = setting.expected.has(slot);
  if (score < (slot.required || asked ? POSSIBLE : CUED)) return false;
  // "Insurance is not included".
  if (slot.kind === "boolean")
    return offer.value === false || !setting.reading.clauseOf(offer).some(({ negated }) => negated);
  if (slot.kind === "identifier") return isSureIdentifier(offer, setting);
  if (isDenied(offer, setting.reading) || (!asked && isOldValue(offer, setting))) return false;
  const describesSelf = slot.kind === "enum" && /^(?:im|am|are)$/.test(leadOf(setting.reading, offer)[0]?.folded ?? "");
  const isMeasure = slot.roles.includes(ROLES.money) || setting.reading.lengths.some((one) => overlaps(one, offer));
  if ((isMoment(slot) || isMeasure || describesSelf) && isReported(offer, setting)) return false;
  if (isMoment(slot)) return isSureMoment(offer, setting);
  if (slot.kind === "text") return isSureText(offer, setting);
  if (slot.kind === "number")
    return (asked || !guessed) && isWholeAmount(offer, setting.reading) && !isChangeOfNumber(offer, setting);
  if (!asked && isOwnContact(offer, setting)) return false;
  return asked || !(guessed || score <= POSSIBLE);
}

/** It is whole, and it has the parameter's shape, is introduced as that parameter, or answers the question for it. */
function isSureIdentifier(offer: SlotOffer, setting: Setting): boolean {
  const { tool, reading, expected } = setting;
  const { slot, value, shaped, guessed } = offer;
  const alike = laidOut(String(value), slot.schema) !== undefined;
  const digits = /^\d+$/.test(String(value));
  const [lead, further] = leadOf(reading, offer);
  const [next] = reading.after(offer, 1);
  const numberFollows = reading.numbers.some((number) => next && overlaps(number, next));
  const lettersFollow = next && !next.minor && /^[A-Z]{2,3}$/.test(reading.text.slice(next.start, next.end));
  if (numberFollows && !(alike && (shaped || expected.has(slot)))) return false;
  if (lettersFollow && !/\W/.test(String(value)) && !tool.slots.some((other) => namesSlot(other, next))) return false;
  if (expected.has(slot)) return !digits || next?.folded !== "of" || namesSlot(slot, lead);
  // "10001 Main Street" has a house number, and "80331 Munich" a postcode.
  const inAddress = digits && tool.slots.some(({ kind }) => kind === "text") && reading.isCapitalised(next);
  if (shaped && !inAddress) return true;
  if (guessed && !alike) return false;
  if (namesSlot(slot, lead)) return true;
  const mayCount = !alike && tool.slots.some(({ kind }) => kind === "number");
  if (inAddress || (digits && (mayCount || isReported(offer, setting)))) return false;
  // A prefix is not added to just any number, nor is just any code taken where the shape is unknown.
  const verb = lead?.folded === "for" ? further : lead;
  const introduced = !verb || ACTION_OF.has(verb.folded) || tool.subject.has(stem(verb.folded, tool.language));
  return introduced || (offer.score > CUED && (alike || !digits));
}

/** It has one reading, and is neither a bound nor counted from another moment. */
function isSureMoment(offer: SlotOffer, { tool, reading, expected, known }: Setting): boolean {
  const { slot } = offer;
  const asked = expected.has(slot);
  const span = momentsIn({ slot, tool, reading, asked, known: known.get(slot) }).find((date) => overlaps(date, offer));
  if (!span) return true;
  if (!reading.inDate(span) && !(asked && expected.size === 1)) return false;
  // French "2 heures" is a time or a length, and the words after it say which.
  const [length] = findLengths(reading.text, [{ ...span, end: span.start + span.text.search(/ |$/), value: 1 }]);
  const counts = length?.end === span.end && reading.after(span, 1).length > 0;
  const [joiner, previous] = reading.before(span, 2);
  const isRange =
    /^(?:and|or)$/.test(joiner?.folded ?? "") && reading.numbers.some((one) => previous && overlaps(one, previous));
  const isHouseNumber =
    /(?:^| )\d+$/.test(span.text) && !span.value.date && reading.isCapitalised(reading.after(span, 1)[0]);
  if (counts || isRange || isHouseNumber || isRelative(span, reading)) return false;
  if (namesTimeZone(span, reading) || isEndOfPeriod(span, slot, tool, reading)) return false;
  // "At 3" is in the afternoon, but "at 8" may be at either end of the day. An answer of "8:30" is taken as written.
  const times = slot.kind === "date" ? [] : span.times.filter((time) => time >= "07:00" && time < "22:00");
  if (times.length > 1 && !(asked && span.text.includes(":"))) return false;
  if (asked || isNamed(slot, offer, reading)) return true;

  const today = wallClock(reading.context.now ?? new Date(), reading.context.timeZone).date;
  const coming = span.dates.filter((date) => date >= today);
  const isPast = (span.value.date ?? today) < today && (tool.actions.has("book") || tool.actions.has("change"));
  if (isPast || (slot.kind !== "time" && span.ambiguous && coming.length > 1)) return false;
  // "We leave on Friday" starts a trip and ends a stay.
  const lacksPartner =
    reading.dates.length + reading.lengths.length === 1 &&
    tool.slots.some((other) => other !== slot && other.kind === slot.kind && (other.required || known.has(other)));
  return !lacksPartner || leadOf(reading, offer)[0]?.minor !== false;
}

/** A quotation or a name that ends cleanly, with a word before it that points at this parameter and no other. */
function isSureText(offer: SlotOffer, { tool, reading, expected }: Setting): boolean {
  const { slot } = offer;
  const quoted = reading.text.slice(offer.start, offer.end) !== offer.value;
  const next = reading.tokens.find(({ start }) => start >= offer.end);
  const goesOn =
    next !== undefined &&
    /^,? ?$/.test(reading.text.slice(offer.end, next.start)) &&
    !next.minor &&
    !reading.inDate(next);
  const [joiner, further] = reading.after(offer, 2);
  const resumes =
    joiner && further && reading.isCapitalised(further) && !reading.inDate(further) && !introducesValue(tool, joiner);
  if (offer.guessed || ((goesOn || resumes) && !quoted)) return false;
  if (quoted || isNamed(slot, offer, reading)) return true;
  if (expected.has(slot)) return false;
  const others = tool.slots.filter((other) => other !== slot && other.kind === "text");
  const [lead] = leadOf(reading, offer);
  const isLed = ({ roles }: Slot): boolean =>
    roles.some((role) => role !== ROLES.place && role !== ROLES.title && role.before?.has(lead?.folded ?? ""));
  return isLed(slot) ? !others.some(isLed) : others.length === 0 && !slot.roles.includes(ROLES.person);
}

/** "City Berlin", "the city is Berlin", "change the city to Berlin". */
export function isNamed({ nameTerms, language }: Slot, stretch: Stretch, reading: Reading): boolean {
  const [lead, further] = leadOf(reading, stretch);
  const name = lead?.minor ? further : lead;
  return name !== undefined && hasTerm(nameTerms, stem(name.folded, language));
}

/** "I can't do Friday". The "no" of "no make it Friday" denies only what came before. */
function isDenied(offer: Offer, reading: Reading): boolean {
  const denies = (token: Token): boolean =>
    token.negated && NEGATORS.has(token.folded) && !(token === reading.tokens[0] && token.folded === "no");
  // English denies only what follows.
  const reaches = (token: Token): boolean =>
    !overlaps(token, offer) && (reading.language !== "en" || token.start < offer.start);
  const lead = reading
    .before(offer, 4)
    .reverse()
    .map(({ folded }) => folded);
  return EXCLUDING.test(lead.join(" ")) || reading.clauseOf(offer).some((token) => denies(token) && reaches(token));
}

/** A value in a report beside the request is no part of it: "refund it, I paid €194". */
export function isReported(offer: SlotOffer, { tool, request, reading, known, expected }: Setting): boolean {
  if (known.size + expected.size > 0 || isNamed(offer.slot, offer, reading)) return false;
  const words = reading.clauseOf(offer);
  const plain = words.map(({ folded }) => folded).join(" ");
  const verbs = reading.tokens.filter(
    (token) => tool.verbs.has(stem(token.folded, tool.language)) || request.verbs.some((verb) => verb.token === token),
  );
  const states = STATEMENT.test(plain) || words.some(({ folded }) => folded === "has");
  const isBeside = verbs.length > 0 ? !verbs.some((verb) => words.includes(verb)) : reading.acts.do < 0.5;
  return states && isBeside && !WISH.test(plain);
}

/** In a request for a change, only what follows "to" or "for" is new: "move my Friday booking to Monday". */
function isOldValue(offer: SlotOffer, { tool, request, reading, known }: Setting): boolean {
  if (!tool.actions.has("change") || known.size > 0 || tool.slots.some(({ roles }) => roles.includes(ROLES.start)))
    return false;
  const verb = request.verbs.find(({ action }) => action === "change")?.token;
  const between = reading.tokens.filter(({ start }) => start >= (verb?.end ?? 0) && start <= offer.start);
  if (between.some(({ folded }) => ROLES.end.before.has(folded) || ROLES.people.before.has(folded))) return false;
  return !isNamed(offer.slot, offer, reading) || isChanged(offer.slot, tool);
}

/** Whether a slot holds the very thing that its tool changes, as `email` does in `change_email`. */
export function isChanged({ nameTerms }: Slot, { actions, subject }: KnownTool): boolean {
  return actions.has("change") && [...nameTerms].some((term) => subject.has(term));
}

function isRelative(stretch: Stretch, reading: Reading): boolean {
  const own = reading.tokens.filter((token) => overlaps(token, stretch));
  const before = reading.before(stretch, 1).filter(({ clause }) => clause === own[0]?.clause);
  return RELATIVE.test([...before, ...own, ...reading.after(stretch, 1)].map(({ folded }) => folded).join(" "));
}

/** "My email is…" does not give the address of a recipient, or a new one. */
function isOwnContact(offer: SlotOffer, { reading }: Setting): boolean {
  const { kind, name, schema } = offer.slot;
  const isAnother = /\b(?:new|recipient|their)\b/i.test(`${spellOut(name)} ${schema.description ?? ""}`);
  const words = reading
    .clauseOf(offer)
    .map(({ folded }) => folded)
    .join(" ");
  return /email|phone/.test(kind) && isAnother && /\bmy (?!new )(?:\S+ ){1,2}is\b/.test(words);
}

/** A number replaces an earlier one only in a clause that says nothing else: "add 2 guests" does not mean 2. */
function isChangeOfNumber(offer: SlotOffer, { request, reading, known }: Setting): boolean {
  if (!known.has(offer.slot)) return false;
  const words = reading.clauseOf(offer).filter((token) => !reading.inDate(token));
  const isOwn = (token: Token): boolean =>
    overlaps(token, offer) ||
    namesSlot(offer.slot, token) ||
    offer.slot.roles.some(({ after }) => after?.has(token.folded)) ||
    request.verbs.some((verb) => verb.token === token && verb.action === "change");
  const rest = words.filter((token) => !isOwn(token));
  const saysMore = rest.some(({ minor, folded }) => !minor && !ELLIPSIS.test(`${folded} it`) && !YES.test(folded));
  return saysMore || RELATIVE.test(rest.map(({ folded }) => folded).join(" "));
}
