export interface Word {
  /** Lower case, without Latin accents or apostrophes. */
  folded: string;
  start: number;
  end: number;
}

// A raised digit is no part of the number or word before it, or "30¹" would be found as 301. A unit keeps it: "m²".
// An apostrophe joins an English ending ("don't") or the inside of a Ukrainian word, but not French "l'ordre".
const WORD =
  /[ck]?m[²³]|[⁰¹²³⁴-⁹]+|\p{No}|[\p{L}\p{M}\p{Nd}\p{Nl}₀-₉]+(?:['’ʼ](?:(?:s|t|d|m|re|ve|ll)(?!\p{L})|\p{Script=Cyrillic}+))?/giu;
const PLAIN = /^[a-z0-9]*$/;

export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (PLAIN.test(lower)) return lower;
  // Marks on other scripts make other letters: Ukrainian "й" is not "и".
  return lower
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+|['’ʼ]/gu, "")
    .replaceAll("ß", "ss")
    .normalize("NFC");
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    words.push({ folded: fold(word), start: index, end: index + word.length });
  }
  return words;
}

/** The same words as they are written, at a fraction of the cost. */
export function writtenWordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** A name from code as words: `getOrder_status` is "get Order status". */
export function spellOut(name: string): string {
  return name.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|[_.\-[\]]+/gu, " ").trim();
}

/** A list of words, written as running text, in the form in which they are compared. */
export function wordSet(list: string): Set<string> {
  return new Set(wordsOf(list).map((word) => word.folded));
}

/** A text's folded words, one space apart. */
export function plainOf(text: string): string {
  return wordsOf(text)
    .map(({ folded }) => folded)
    .join(" ");
}
