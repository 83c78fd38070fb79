import { asciiDigits } from "./digits.js";
import { FALSE_FRIENDS, foldWord, NUMBER_WORDS, type NumberWord } from "./number-words.js";
import type { Span } from "./span.js";

export interface NumberSpan extends Span<number>, NumberWord {
  /** The other reading of `1.500` or `1,500`. */
  alternative?: number;
  /** Written in words, wholly or in part. */
  spelled?: boolean;
}

/** In thousands, or in lakhs and crores. The decimal mark is whichever does not part the groups. */
const GROUPED = String.raw`[1-9]\d{0,2}(?:(?:,\d\d){1,4},\d{3}(?:\.\d+)?(?!\d)|(?<mark>[,.'’\u00a0\u202f ])\d{3}(?:\k<mark>\d{3}){0,5}(?!\d)(?:(?!\k<mark>)[.,]\d+)?)`;
const PLAIN = String.raw`\d+(?:\.\d+|(?<!\d,\d{1,9}),\d{1,2}(?!,?\d))?|(?<![\p{L}\d.])\.\d+`;
const TOKEN = new RegExp(
  String.raw`(?:(?<![\p{L}\d])[-−])?(?:${GROUPED}|${PLAIN})|[\p{L}\p{M}]+(?:['’][\p{Script=Cyrillic}]+)?`,
  "gu",
);
const ORDINAL_ENDING = /^(?:st|nd|rd|th|er|re|ème|e|\.?[ºª]|-?(?:го|й|ий|а|е)|व[ाीे][ंँ])(?![\p{L}\d])/iu;
const SCALE_ENDING = /^(?:[kK]|M)(?![\p{L}\d])/u;
const JOINER = /^(?:[ -]|[ -](?:and|und|y|et|e)[ -])$/i;
const GERMAN_PARTS = /(hundert|tausend|und)/;
const DECIMAL_COMMA = /^(?:de|es|fr|pt|uk)\b/;

/**
 * Numbers in digits or words, in order. Digits inside a code or a date are found too.
 * The language settles `1.500`, and words such as "once" that are a number in one language only.
 */
export function findNumbers(text: string, language = "en"): NumberSpan[] {
  const plain = asciiDigits(text);
  const falseFriends = FALSE_FRIENDS[language.slice(0, 2)] ?? [];
  const found: NumberSpan[] = [];
  let parts: number[] = [];
  for (const { 0: token, index: start } of plain.matchAll(TOKEN)) {
    const end = start + token.length;
    if (/\d/.test(token)) {
      const span = readDigits(token, plain.slice(end, end + 5), DECIMAL_COMMA.test(language));
      found.push({ ...span, text: text.slice(start, end + span.ending), start, end: end + span.ending });
      parts = [span.value];
      continue;
    }
    const folded = foldWord(token);
    const word = falseFriends.includes(folded) ? undefined : (NUMBER_WORDS.get(folded) ?? readCompound(folded));
    if (!word) continue;
    const last = found.at(-1);
    if (last && !last.ordinal && continues(last, parts, word.value, plain.slice(last.end, start))) {
      parts.push(word.value);
      found[found.length - 1] = {
        ...word,
        article: false,
        value: total(parts),
        spelled: true,
        text: text.slice(last.start, end),
        start: last.start,
        end,
      };
    } else {
      parts = [word.value];
      found.push({ ...word, spelled: true, text: text.slice(start, end), start, end });
    }
  }
  return found;
}

function readDigits(
  token: string,
  after: string,
  decimalComma: boolean,
): NumberWord & { alternative?: number; ending: number } {
  const digits = token.replace("−", "-").replace(/['’\s]/g, "");
  const whole = Number(digits.replace(/[.,]/g, ""));
  const fraction = Number(digits.replace(/[.,](?=.*[.,])/g, "").replace(",", "."));
  const ordinal = after.match(ORDINAL_ENDING)?.[0];
  const scale = after.match(SCALE_ENDING)?.[0];
  if (/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) {
    const isFraction = digits.includes(",") === decimalComma;
    return { value: isFraction ? fraction : whole, alternative: isFraction ? whole : fraction, ending: 0 };
  }
  const value = /([.,]).*\1\d{3}$/.test(digits) ? whole : fraction;
  if (scale) return { value: Math.round(value * (scale === "M" ? 1e6 : 1e3)), alternative: value, ending: 1 };
  return ordinal ? { value, ordinal: true, ending: ordinal.length } : { value, ending: 0 };
}

/** German writes a whole number as one word: "zweihundertdreiundvierzig". */
function readCompound(folded: string): NumberWord | undefined {
  if (!GERMAN_PARTS.test(folded)) return undefined;
  const words = folded
    .split(GERMAN_PARTS)
    .flatMap((part) => (part === "" || part === "und" ? [] : [NUMBER_WORDS.get(part)]));
  if (words.length < 2 || !words.every((word) => word !== undefined)) return undefined;
  return { value: total(words.map(({ value }) => value)), ordinal: words.at(-1)?.ordinal };
}

/** Whether a word carries on the number before it ("twenty five"), or starts another ("two three"). */
function continues(last: NumberSpan, parts: number[], value: number, gap: string): boolean {
  const previous = parts.at(-1) ?? 0;
  if (!JOINER.test(gap) || parts.length > 20) return false;
  if ((value === 100 && previous < 1000) || value >= 1000) return gap.length === 1 && previous < value;
  if (!last.spelled) return false;
  if (previous >= 100) return value < previous;
  if (previous === 4 && value === 20) return /quatre$/i.test(last.text);
  // French counts on from sixty and eighty by teens, and from ten by units.
  if (/(?:soixante|vingts?)$/i.test(last.text)) return value < 20;
  return (
    value < 10 && value > 0 && ((previous >= 20 && previous % 10 === 0 && !/and/i.test(gap)) || /dix$/i.test(last.text))
  );
}

function total([first = 0, ...parts]: number[]): number {
  let [closed, open] = first >= 1000 && (parts[0] ?? 0) < 1000 ? [first, 0] : [0, first];
  for (const part of parts) {
    if (part >= 1000) [closed, open] = [closed + (open || 1) * part, 0];
    else if (part === 100) open = (open || 1) * 100;
    else if (part === 20 && open % 100 === 4) open += 76;
    else open += part;
  }
  return Number((closed + open).toPrecision(15));
}
