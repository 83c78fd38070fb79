import { asksForPerson, smallTalkOf } from "../../../engine/small-talk.js";
import { NEGATORS } from "../../../engine/vocabulary.js";
import { findEmails } from "../../../extract/contacts.js";
import { asciiDigits } from "../../../extract/digits.js";
import { newTextOf } from "../../../extract/mail-text.js";
import type { Channel } from "../../../protocol/visitor.js";
import { isStopWord } from "../../../search/stop-words.js";
import { wordsOf } from "../../../search/words.js";

export const HIDDEN = "•••";
const HIDDEN_CODE = HIDDEN.repeat(2);

/** As typed, pasted or spoken: 123456, 123 456, 1234 56, 1-2-3-4-5-6. Not a part of ORD-123456 or of a longer number. */
const GROUPED = /(?<!\d )(?:\d{3}-\d{3}|\d(?:-\d){5}|\d(?:\p{Zs}{0,2}\d){5}|\d(?:[,.]? \d){5})(?! \d)/u.source;
const CODE = new RegExp(
  String.raw`(?<![\p{L}\p{N}#+/]|[\p{L}\p{N}][-_.])(?:\d{6}|${GROUPED})(?![\p{L}\p{N}@]|[-_./]\d)`,
  "gu",
);
/** Also where they may be something else, as in "code123456", ORD-123456 and "123,456". */
const SIX_DIGITS = new RegExp(String.raw`(?<!\d)(?:${GROUPED}|\d(?:[,.]?\p{Zs}{0,2}\d){5})(?!\d)`, "gu");
/** A message of digits alone, however they are grouped. A key that was pressed twice still gives the code away. */
const ONLY_DIGITS = /^\s*(?:(?:\d[\s.,-]*){6}|\d{7,8}[\s.]*)$/;
const MOST_WORDS = 12;
/** As many as "My email address is" takes. */
const INTRODUCING_WORDS = 4;
const LONGEST_ADDRESS = 254;

/** A mail also holds what it quotes. */
function ownWords(text: string, channel: Channel): string {
  return channel === "email" ? newTextOf(text) : text;
}

export function codeIn(text: string, channel: Channel): string | undefined {
  const own = asciiDigits(ownWords(text, channel));
  return (own.match(CODE) ?? own.match(ONLY_DIGITS))?.[0].replace(/\D/g, "");
}

/** Digits that may be the code, or a part of something else. */
export function possibleCodeIn(text: string, channel: Channel): string | undefined {
  return asciiDigits(ownWords(text, channel)).match(SIX_DIGITS)?.[0].replace(/\D/g, "");
}

/** Hides those of the possible codes that `hides` picks. */
export function withoutCodes(text: string, hides: (code: string) => boolean): string {
  const plain = asciiDigits(text);
  if (ONLY_DIGITS.test(plain)) return hides(plain.replace(/\D/g, "")) ? HIDDEN_CODE : text;
  const found = [...plain.matchAll(SIX_DIGITS)].filter(([written]) => hides(written.replace(/\D/g, "")));
  return found.reduceRight(
    (rest, { 0: written, index }) => rest.slice(0, index) + HIDDEN_CODE + rest.slice(index + written.length),
    text,
  );
}

/** The address in a message that has just one. A long question with an address in it is about something else. */
export function addressIn(text: string, channel: Channel): string | undefined {
  const own = ownWords(text, channel).normalize("NFKC");
  // Around its one line, a mail has a greeting and a signature.
  const words = channel === "email" ? (own.split(/\n+/, 2).find((line) => line.includes("@")) ?? "") : own;
  const [address, ...others] = new Set(findEmails(words).map(({ value }) => value.toLowerCase()));
  const asks = /[?¿؟]/.test(words) && words.trim().split(/\s+/).length > MOST_WORDS;
  return !asks && address && address.length <= LONGEST_ADDRESS && others.length === 0 ? address : undefined;
}

/** Whether the words around an address say no to it, as in "I no longer have access to ann@example.com". */
export async function isDenied(address: string, text: string, language: string | undefined): Promise<boolean> {
  const { Reading } = await import("../../../engine/reading.js");
  const reading = new Reading(text.normalize("NFKC"), { language });
  const written = reading.codes.find(({ value }) => value.toLowerCase() === address);
  const clause = written ? reading.clauseOf(written) : [];
  // In English an opening "no" corrects, as in "no it's ann@example.com".
  const words = clause.slice(reading.language === "en" && clause[0]?.folded === "no" ? 1 : 0);
  return words.some(({ folded, negated, coded }) => negated && !coded && NEGATORS.has(folded));
}

export function maskAddress(address: string): string {
  return `${[...address][0]}${HIDDEN}${address.slice(address.lastIndexOf("@"))}`;
}

/** Masks that address wherever the text has it. */
export function withoutAddress(text: string, address: string): string {
  const plain = text.normalize("NFKC");
  const found = findEmails(plain).filter(({ value }) => value.toLowerCase() === address);
  return found.reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + maskAddress(address) + rest.slice(end),
    plain,
  );
}

/** One word with an @ inside that is no address, such as "ann@example". */
export function isMistypedAddress(text: string, channel: Channel): boolean {
  const own = ownWords(text, channel).trim();
  return own.length <= LONGEST_ADDRESS && /^[^\s@]+ ?@+ ?[^\s@]*$/.test(own) && findEmails(own).length === 0;
}

function otherWords(masked: string, channel: Channel): string[] {
  return ownWords(masked, channel)
    .split(/\s+/)
    .filter((word) => !word.includes(HIDDEN) && !word.includes("@") && /[\p{L}\p{N}]/u.test(word));
}

/** Whether a masked message has a word that may change the request. The words of `asked`, our question, do not. */
export function mayAmend(masked: string, channel: Channel, asked: string): boolean {
  const ours = new Set(wordsOf(asked).map(({ folded }) => folded));
  const rest = wordsOf(otherWords(masked, channel).join(" ")).map(({ folded }) => folded);
  const theirs = rest.filter((word) => !ours.has(word) && !isStopWord(word));
  return theirs.length > 0 && !smallTalkOf(theirs.join(" "));
}

/** Whether a masked message says so much more than "here is my address" or "here is the code" that it needs an answer. */
export function saysMore(masked: string, channel: Channel): boolean {
  const rest = otherWords(masked, channel);
  return rest.length > INTRODUCING_WORDS || rest.some((word) => /\p{N}/u.test(word)) || wantsPerson(rest.join(" "));
}

/** Whether the built-in engine would read this as a request for a person. */
export function wantsPerson(text: string): boolean {
  return asksForPerson(text);
}
