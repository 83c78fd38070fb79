import { isStopWord, STOP_WORDS } from "../../search/stop-words.js";
import { overlaps, type Stretch, type Token } from "../reading.js";
import { ROLES } from "../slot.js";
import { courtesyIn } from "../small-talk.js";
import { ENQUIRY, GIVING_UP, INTERJECTIONS, OWN, STALLING, WISH, YES } from "../vocabulary.js";
import { INSIDE_A_NAME, stretchOf } from "./names.js";
import { namesSlot, type Search } from "./offer.js";

/** A parameter that is described as a question takes a sentence: "What is wrong". */
const TAKES_A_SENTENCE = /^(?:what|why|how)\b/i;

const IS = /^(?:is|ist|es|est|e)$/;

/**
 * The part of a message that answers a question for short text: "Gartenweg 12" in "it's Gartenweg 12, thanks".
 * It ends before the clause that holds one of `others`, the values of other parameters.
 */
export function answerIn(search: Search, others: Stretch[]): Stretch | undefined {
  const { slot, reading } = search;
  const { text, plain } = reading;
  if (/[?¿]/.test(text) || GIVING_UP.test(plain) || STALLING.test(plain) || plain.replace(YES, "") === "")
    return undefined;
  const end = reading.tokens.find((token) => others.some((other) => overlaps(other, token)))?.clause ?? Infinity;
  const said = reading.tokens.filter(({ clause }) => clause < end);
  const isPolite = ({ folded, minor }: Token): boolean => minor && (WISH.test(folded) || !!courtesyIn(folded));
  const closing = said.findIndex((token, at) => isPolite(token) && said.slice(at).every(({ minor }) => minor));
  const words = closing > 0 ? said.slice(0, closing) : said;
  const [opening] = words;
  const isName = slot.roles.includes(ROLES.person) || slot.roles.includes(ROLES.place);
  if (!opening || (isName && !/\p{L}/u.test(text))) return undefined;
  if (TAKES_A_SENTENCE.test(slot.schema.description ?? "")) return stretchOf(words);

  const breaks = words.filter((_, at) => leadsIn(search, words, at));
  const isEmpty = (token: Token): boolean => isSmall(token) || namesSlot(slot, token);
  const standsOut = ({ start }: Token): boolean => /^[\p{Lu}\d]/u.test(text.charAt(start));
  // An answer that opens with the value is taken whole, as "12 rue des Lilas" is, unless it is a sentence.
  if (!isEmpty(opening))
    return breaks.length > 1 || breaks.some(({ folded }) => STOP_WORDS.en.has(folded) || IS.test(folded))
      ? undefined
      : stretchOf(words);

  const head = words.filter(({ start }) => start <= (breaks.at(-1)?.start ?? -1));
  const [first, ...rest] = words.slice(head.length);
  if (!first || (head.length > 0 && (ENQUIRY.test(plain) || (first.negated && first.clause === head.at(-1)?.clause))))
    return undefined;
  if (
    head.at(-1)?.folded === "i" ||
    (head.length > 0 && rest.length === 0 && !standsOut(first) && YES.test(first.folded))
  )
    return undefined;
  // "My brother" and "our office" give no name.
  if ((isName || /name$/i.test(slot.name)) && OWN.test(head.at(-1)?.folded ?? "")) return undefined;
  const content = head.filter((token) => !isEmpty(token));
  // After other words, only a name stands out as the value: "I live at Gartenweg 12", but not "it's Leeds or York".
  const isValue =
    content.length > 0
      ? standsOut(first) && (IS.test(head.at(-1)?.folded ?? "") || !content.some(standsOut))
      : !isSmall(first) ||
        rest.some(standsOut) ||
        (rest.length === 0 && standsOut(first) && !INTERJECTIONS.has(first.folded));
  return isValue ? stretchOf([first, ...rest]) : undefined;
}

function isSmall({ minor, folded }: Token): boolean {
  return minor || isStopWord(folded) || INTERJECTIONS.has(folded);
}

/** Whether a word belongs to the sentence around a value, and not to the value. */
function leadsIn(search: Search, words: Token[], at: number): boolean {
  const { slot, reading } = search;
  const [previous, token, next] = [words[at - 1], words[at] as Token, words[at + 1]];
  const written = reading.text.slice(token.start, token.end);
  const mark = reading.text.charAt(token.end);
  if (!isSmall(token)) return mark === ":" && namesSlot(slot, token);
  if (/^(?:I|[Ii]ts)$|['’]/.test(written) || (mark === "," && words.slice(0, at).every(isSmall))) return true;
  const opens = !previous && STOP_WORDS.en.has(token.folded) && ROLES.place.before.has(token.folded);
  if (opens && /^[\p{Lu}\d]/u.test(reading.text.charAt(token.end + 1))) return true;
  if (reading.isCapitalised(token) || written.length === 1 || !isStopWord(token.folded)) return false;
  // "am markt 3" begins with its first word, and "in Munich" does not.
  if (!previous) return !INSIDE_A_NAME.has(token.folded) || (token.folded === "the" && !reading.isCapitalised(next));
  if (namesSlot(slot, previous) || leadsIn(search, words, at - 1)) return true;
  const joins =
    reading.isCapitalised(previous) &&
    reading.isCapitalised(next) &&
    !/^(?:or|not)$/.test(token.folded) &&
    !IS.test(token.folded);
  return !joins && !INSIDE_A_NAME.has(token.folded);
}
