import { asksForPerson } from "../../../engine/small-talk.js";
import { findEmails } from "../../../extract/contacts.js";
import { asciiDigits } from "../../../extract/digits.js";
import { newTextOf } from "../../../extract/mail-text.js";
import type { Channel } from "../../../protocol/visitor.js";
import { wordsOf } from "../../../search/words.js";

export const HIDDEN = "•••";
export const HIDDEN_CODE = HIDDEN.repeat(2);

/** As typed, pasted or spoken: 123456, 123 456, 1 2 3 4 5 6. Not a part of ORD-123456 or of a longer number. */
const GROUPED = /(?<!\d )(?:\d{3}[\p{Zs}-]\d{3}|\d\d(?: \d\d){2}|\d(?:[,.]? \d){5})(?! \d)/u.source;
const CODE = new RegExp(
  String.raw`(?<![\p{L}\p{N}#+/]|[\p{L}\p{N}][-_.])(?:\d{6}|${GROUPED})(?![\p{L}\p{N}@]|[-_./]\d)`,
  "gu",
);
/** Also where they are joined to letters, as in "code123456" and in ORD-123456. */
const SIX_DIGITS = new RegExp(String.raw`(?<!\d)(?:\d{6}|${GROUPED})(?!\d)`, "gu");
/** A key that was pressed twice still gives the code away. */
const MISTYPED = /^\s*\d{7,8}\s*$/;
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
  return (own.match(CODE) ?? own.match(MISTYPED))?.[0].replace(/\D/g, "");
}

/** Digits that may be the code, or a part of something else. */
export function possibleCodeIn(text: string, channel: Channel): string | undefined {
  return asciiDigits(ownWords(text, channel)).match(SIX_DIGITS)?.[0].replace(/\D/g, "");
}

/** Hides those of the possible codes that `hides` picks. */
export function withoutCodes(text: string, hides: (code: string) => boolean): string {
  if (MISTYPED.test(asciiDigits(text))) return hides(asciiDigits(text).trim()) ? HIDDEN_CODE : text;
  const found = [...asciiDigits(text).matchAll(SIX_DIGITS)].filter(([written]) => hides(written.replace(/\D/g, "")));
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

/** Whether a masked message says more than "here is my address" or "here is the code". */
export function saysMore(masked: string, channel: Channel): boolean {
  const rest = ownWords(masked, channel)
    .split(/\s+/)
    .filter((word) => !word.includes(HIDDEN) && !word.includes("@") && /[\p{L}\p{N}]/u.test(word));
  return rest.length > INTRODUCING_WORDS || rest.some((word) => /\p{N}/u.test(word)) || wantsPerson(rest.join(" "));
}

/** Whether the built-in engine would read this as a request for a person. */
export function wantsPerson(text: string): boolean {
  return asksForPerson(
    wordsOf(text)
      .map(({ folded }) => folded)
      .join(" "),
  );
}
