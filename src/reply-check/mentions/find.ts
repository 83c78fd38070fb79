import { findEmails } from "../../extract/contacts.js";
import { asciiDigits } from "../../extract/digits.js";
import { findIdentifiers } from "../../extract/identifiers.js";
import type { Span } from "../../extract/span.js";
import { isStopWord } from "../../search/stop-words.js";
import { wordsOf } from "../../search/words.js";
import type { ReplyFault } from "../facts.js";
import { findLinks } from "./links.js";

/** A value in a reply that needs a source. */
export interface Mention {
  kind: Exclude<ReplyFault["kind"], "claim">;
  text: string;
  /** The text on each side. */
  before: string;
  after: string;
  /** It may be a word or a row of numbers. It is a fault only if it is nearly a code that a source has. */
  isDoubtful?: boolean;
}

const MAY_MENTION = /[\p{Nd}@＠+]|[^\s.][.．][^\s.]{2}|\]\(|:\/\/|[A-Z]{6}/u;
const ONLY_PUNCTUATION = /^[\p{Pd}()./]?[^\S\n]$/u;
/** What a reader does not see: Markdown's marks, and characters with no width. Stars that mask a value stay. */
const UNSEEN =
  /\p{Cf}|\\(?=[!-/:-@[-`{-~])|`|~~|(?<!\*)\*{1,3}(?!\*|\w?@)|(?<![\p{L}\p{N}_/=-])_{1,2}|(?<!_)_{1,2}(?=[.,;:!?)]?(?:\s|$))/gu;
const LINK_TARGET = /\]\(<?((?:[^\s()<>]|\([^\s()]{0,200}\)){1,2000})/g;
const DATE_OR_TIME =
  /(?<![\w+.-])(?:\d{4}([-/.])[01]?\d\1[0-3]?\d(?:T[\d:.]+(?:Z|[+-]\d\d:?\d\d)?)?|[0-3]?\d([-/.])(?:[0-3]?\d|[A-Z][a-z]{2})\2(?:\d\d){1,2}|[0-2]?\d(?::[0-5]\d){1,2}(?:[ap]m)?|[0-2]?\d\.[0-5]\d ?- ?[0-2]?\d\.[0-5]\d)(?!\w|[./]\d)/gi;
const DIGIT_GROUPS =
  /(?<![\p{L}\d_#-]|\d[.,])(?:\+ ?)?\(?\d+(?:(?:\)? ?[-./] ?|\) ?| \(?)\d+){0,8}(?![\p{L}\d_]|[-,]\d)/gu;
/** A word in capitals, or a code that is spaced out: `W237 8147`. */
const LOOSE_CODE = /(?<![\w.,])[A-Z\d]{1,12}(?:[ -][A-Z\d]{1,12}){0,12}(?!\w|[.,]\d)/g;
/** Thousands, alone or as a range; prices with cents, alone or in a row; and a range of round numbers. */
const AMOUNT =
  /^[1-9]\d?(?:[ .]\d{3}){1,2}$|^[1-9]\d{0,2}[ .]\d{3} ?- ?[1-9]\d{0,2}[ .]\d{3}$|^(?:\+ ?|\()?\d+\.\d\d?(?:[ /-]+\d+(?:\.\d\d?)?)*$|^[1-9]\d*0 ?- ?[1-9]\d*00$/;
const CURRENCY =
  "\\p{Sc}|(?<!\\p{L})(?:USD|EUR|GBP|INR|UAH|BRL|MXN|CHF|JPY|HUF|IDR|COP|CLP|ARS|PKR|KRW|VND|CAD|AUD|[Rr]s\\.?|Ft|грн)";
const MONEY_BEFORE = new RegExp(`(?:${CURRENCY}) ?$`, "u");
const UNIT_AFTER = new RegExp(
  `^ ?(?:${CURRENCY}|[%=]|(?:mAh|[Ee]uro|[Dd][oó]l+ar|peso|rupee|rea[il]|yen|point|[Pp]unkt|p[ou]nto|mile|[Mm]eilen|milla|milha|unit|km|грив|бал|миль|रुप|अंक))`,
  "u",
);
/** One part of a size, a range or a compound: `128GB`, `2XL`, `1080p`, `10x20cm`, `3-piece`, `USD50`. */
const MEASURE_PART =
  /^(?:(?:USD|EUR|GBP|INR|Rs|UTC|GMT)?(?:\d{1,4}(?:[.,]\d{1,3})?[x×]){0,2}\d{1,5}(?:[.,:h]\d{1,3})?(?:\p{Ll}+|\p{Lu}\p{Ll}{2,}|[\p{Lo}\p{M}]+|[KMGT](?:B|bps|Hz)|[km]?(?:Wh?|Ah?|V|Hz)|X{0,3}[LS]|[AP]M|ML|KG|MP|RPM|DPI|ATM|BTU|USD|EUR|GBP|[KGD])?|\p{L}[\p{Ll}\p{Lo}\p{M}]*|X{1,3}[LS]|UTC|GMT|COVID|USB|HDMI|SSD|RAM)$/u;
/** Words that say that an identifier follows, without accents. */
const LABEL =
  /^(?:id|no|nr|n|pin|otp|ref|zip|plz|cep|sku|tel|(?:\p{L}*(?:nummer|code)|order|booking|reservation|confirmation|ticket|case|invoice|tracking|reference|account|number|voucher|coupon|phone|call|bestellung|buchung|reservierung|rechnung|auftrag|vorgang|pedido|reserva|numero|codigo|factura|fatura|referencia|protocolo|cupon|cupom|commande|facture|dossier)s?|(?:замовлен|бронюван|номер|код|заявк|ऑर्डर|बुकिंग|नंबर|संख्या|कोड|टिकट).*)$/u;
const LAST_DIGITS =
  /(?:\bend(?:s|ing|et|end\w*|ung|ziffern)|termina\w*|final|finissant|digits|dígitos|chiffres|закінчу\S*|цифр\S*|अंतिम|अंक)(?: \S{1,5})?:? $|(?:[*•·…xX]{2}|…|\.\.\.)[ -]?$/i;
const EXAMPLE =
  /\b(?:e\.? ?g\b|like|such as|example|instance|format|(?:start|begin)s? with|z\. ?B|beispiel|wie|etwa|ej\b|ejemplo|como|ex\b|exempl|comme|tipo)|наприклад|напр\.|формат|на зразок|на кшталт|जैस|उदाहरण/i;

/** Whether a word may be part of a value. Most are not, and are shown at once. */
export function mayMention(word: string, followsOne: boolean): boolean {
  return MAY_MENTION.test(word) || (followsOne && ONLY_PUNCTUATION.test(word));
}

/** Whether the reply gives the value as an example of a format. */
export function isExample({ before, after }: Mention): boolean {
  return EXAMPLE.test(`${before.slice(-50)} ${after}`);
}

/** Whether the reply gives only the end of a number: "ending in 7447". */
export function isLastDigits({ before }: Mention): boolean {
  return LAST_DIGITS.test(before);
}

/** Runs of digits as phone numbers are written, with their spaces, dashes and brackets. */
export function findDigitGroups(text: string): Span<string>[] {
  return spansOf(text, DIGIT_GROUPS);
}

/** The values in `run`. The text around it tells an order number from an amount. */
export function findMentions(run: string, textBefore: string, textAfter: string): Mention[] {
  const lead = asSeen(textBefore);
  const own = asSeen(run);
  const text = lead + own + asSeen(textAfter.slice(0, 40));
  const mentions: Mention[] = [];
  let rest = own;
  /** Each finder reads what those before it left. */
  const take = (spans: Span<string>[], kindOf: (mention: Mention) => Mention["kind"] | undefined): void => {
    let left = "";
    for (const { value, start, end } of spans) {
      const [from, to] = [lead.length + start, lead.length + end];
      const [before, after] = [text.slice(Math.max(0, from - 80), from), text.slice(to, to + 40)];
      const mention: Mention = { kind: "identifier", text: value, before, after };
      const kind = kindOf(mention);
      if (!kind) continue;
      mentions.push({ ...mention, kind });
      left += rest.slice(left.length, start) + "\n".repeat(end - start);
    }
    rest = left + rest.slice(left.length);
  };
  take(spansOf(rest, LINK_TARGET), ({ text }) =>
    /^mailto:/i.test(text) ? "email" : /^tel:/i.test(text) ? "phone" : "link",
  );
  take(spansOf(rest, /(?<![\w*•.])[\w.]{0,30}[*•]{1,30}\w?@[\w.-]{1,100}\w/g), () => "email");
  take(
    findLinks(rest).filter(({ value }) => value.includes("/")),
    () => "link",
  );
  take(findEmails(rest), () => "email");
  take(findLinks(rest), () => "link");
  rest = rest.replace(DATE_OR_TIME, (found) => "\n".repeat(found.length));
  take(findDigitGroups(rest), (mention) => (isPhone(mention) ? "phone" : undefined));
  take(findIdentifiers(rest), (mention) => (isIdentifier(mention) ? "identifier" : undefined));
  take(spansOf(rest, /(?<![\w-])[A-Z]{6,20}(?![\w-])/g), (mention) =>
    isLetterCode(mention) ? "identifier" : undefined,
  );
  for (const { value } of spansOf(rest, LOOSE_CODE)) {
    const code = value.replace(/[ -]/g, "");
    if (code.length >= 6 && /[A-Z]|^(?:\d[ -])+\d$/.test(value))
      mentions.push({ kind: "identifier", text: code, before: "", after: "", isDoubtful: true });
  }
  return mentions;
}

function asSeen(text: string): string {
  return asciiDigits(
    text
      .replaceAll("№", "#")
      .replace(/(?<=\d)(?=[⁰¹²³⁴-⁹])/g, " ")
      .normalize("NFKC"),
  )
    .replace(UNSEEN, "")
    .replace(/[\u2010-\u2013\u2212]/g, "-");
}

function spansOf(text: string, pattern: RegExp): Span<string>[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, 1: value = found, index: start }) => ({
    text: found,
    value,
    start,
    end: start + found.length,
  }));
}

function isPhone(mention: Mention): boolean {
  const { text } = mention;
  const digits = text.replace(/\D/g, "").length;
  if (digits < 7 || digits === text.length || isAmount(mention) || AMOUNT.test(text)) return false;
  if (/^[+0(]/.test(text) || isLabelled(mention)) return true;
  // A row of small numbers is a list of sizes or days.
  return /\d{3}/.test(text) && (digits >= 9 || /^\d{3}-\d{4}$/.test(text));
}

function isIdentifier(mention: Mention): boolean {
  const { text, before } = mention;
  if (/^\d+$/.test(text)) {
    if (before.endsWith("#")) return text.length >= 3;
    if (isAmount(mention)) return false;
    const isZipCode = text.length === 5 && /, [A-Z]{2},? $/.test(before);
    return text.length >= 6 || isZipCode || isLastDigits(mention) || isLabelled(mention);
  }
  if (!/\p{L}/u.test(text))
    return /\d{4}/.test(text) && !AMOUNT.test(text) && !isAmount(mention) && isLabelled(mention);
  if (text.length < 5) return false;
  return /\d{5}/.test(text) && /[-_]/.test(text)
    ? true
    : !text.split(/[-/+]|(?<=\p{L})[.:]/u).every((part) => MEASURE_PART.test(part));
}

/** A booking code or a voucher with no digit looks like any word in capitals, so it counts only after its label. */
function isLetterCode(mention: Mention): boolean {
  const lower = mention.text.toLowerCase();
  return isLabelled(mention) && !isStopWord(lower) && !LABEL.test(lower) && !/(?:ed|ing)$/.test(lower);
}

function isAmount({ before, after }: Mention): boolean {
  return MONEY_BEFORE.test(before.slice(-6)) || UNIT_AFTER.test(after);
}

/** "Order 4821" and "the code is 4821" are labelled. "Your order from 2023" is not. */
function isLabelled({ text, before }: Mention): boolean {
  const words = wordsOf(before.split(/[\n!?,]|\p{L}{4}\. /u).at(-1) ?? "").map(({ folded }) => folded);
  const [last = "", second = ""] = words.reverse();
  if (LABEL.test(last)) return last !== "no" || /No\.? ?$/.test(before);
  return /^(?:is|at|ist|lautet|es|est|e|o|це|है)$/.test(last) && LABEL.test(second) && !/^20\d\d$/.test(text);
}
