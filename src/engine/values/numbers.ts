import { unitIn } from "../../extract/lengths.js";
import type { NumberSpan } from "../../extract/numbers.js";
import { stem } from "../../search/terms.js";
import { spellOut, wordSet } from "../../search/words.js";
import { overlaps, type Token } from "../reading.js";
import { ROLES } from "../slot.js";
import { cueBefore, leadOf, namesSlot, type Offer, POSSIBLE, type Search } from "./offer.js";

const ADDITIONAL = wordSet("more extra additional weitere más autres mais ще और");
const LENGTH_OF_TIME = /^(?:second|minute|hour|day|night|week|month|year)s?$/;
/** In a longer message, a number that nothing introduces could be about anything. */
const LONGEST_FOR_A_BARE_NUMBER = 15;
const CURRENCY = /\p{Sc}/u;

export function numberOffers(search: Search): Offer[] {
  const { slot, tool, reading } = search;
  const { enum: members, minimum = -Infinity, maximum = Infinity, type = "number" } = slot.schema;
  const unit = unitIn(`${spellOut(slot.name)} ${slot.schema.description ?? ""}`);
  const lengths = unit ? reading.lengths : [];
  return reading.numbers.flatMap((said): Offer[] => {
    // "Two weeks" is 14 to a parameter that counts days.
    const length = lengths.find(({ start }) => start === said.start);
    const number = length && unit ? { ...said, end: length.end, value: length.value / unit } : said;
    const { start, end } = number;
    const asText = [type].flat().includes("string");
    const value = members
      ? members.find((member) => Number(member) === number.value)
      : asText
        ? String(number.value)
        : number.value;
    const fits =
      number.value >= minimum && number.value <= maximum && (type !== "integer" || Number.isInteger(number.value));
    if (value === undefined || !fits || number.ordinal) return [];
    const after = length ? 2 : cueAfter(search, number);
    // "That one" and "un moment" count nothing.
    if (
      number.value === 1 &&
      number.spelled &&
      after <= 0 &&
      !(search.asked && !number.article) &&
      cueBefore(search, number) <= 0
    )
      return [];
    const score = POSSIBLE + after + cueBefore(search, number) * (after < 0 ? 0.3 : 1);
    if (score === POSSIBLE && !search.asked && reading.tokens.length > LONGEST_FOR_A_BARE_NUMBER) return [];
    // The tool's own verb leads up to any of its values: "return 9004".
    const bare = after <= 0 && tool.verbs.has(stem(leadOf(reading, number)[0]?.folded ?? "", tool.language));
    return [{ value, start, end, score, guessed: number.alternative !== undefined || score <= POSSIBLE || bare }];
  });
}

/** What a number counts is said after it, or by a currency sign. */
function cueAfter({ slot, tool, reading, asked }: Search, number: NumberSpan): number {
  const { text } = reading;
  const money = slot.roles.includes(ROLES.money);
  if (CURRENCY.test(text.slice(Math.max(0, number.start - 1), number.end + 2))) return money ? 2 : -3;
  const glued = /^\p{L}+/u.exec(text.slice(number.end, number.end + 10))?.[0].toLowerCase();
  if (glued) return slot.terms.has(glued) ? 2 : -1;
  const [next, further] = reading.after(number, 2);
  if (!next || next.coded || reading.inDate(next)) return 0;
  // "Bedrooms" counts `beds`.
  const counts = (token?: Token): boolean =>
    token !== undefined &&
    (namesSlot(slot, token) ||
      (slot.roles.includes(ROLES.limit) && tool.terms.has(stem(token.folded, slot.language))) ||
      slot.roles.some((role) => role.after?.has(token.folded)) ||
      [...slot.nameTerms].some((term) => term.length > 2 && stem(token.folded, slot.language).startsWith(term)));
  if (ADDITIONAL.has(next.folded)) return !further || further.minor || counts(further) ? 2.5 : -1;
  const counted = reading.after(number, 4).find(({ minor }) => !minor);
  const countsThings = slot.roles.includes(ROLES.quantity) && !reading.things.some((thing) => overlaps(thing, number));
  if (
    counts(next) ||
    (countsThings &&
      counted &&
      (reading.things.includes(counted) || tool.memberTerms.has(stem(counted.folded, tool.language))) &&
      (next === counted || next.folded === "of"))
  )
    return 2;
  if (LENGTH_OF_TIME.test(next.folded))
    return /length|duration|night|day/i.test(slot.name) && /^(?:day|night)/.test(next.folded) ? 2 : -3;
  if (counts(further) && (!next.minor || next.folded === "of")) return 1.2;
  return next.minor ? 0 : asked ? -0.5 : -1;
}
