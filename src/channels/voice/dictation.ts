import { voicePhrases } from "./phrases.js";

/** Four or more digits that were transcribed as words become a number, so that a code is known for one. */
export function withDigits(text: string, language: string): string {
  const names = voicePhrases(language).digits.split(" ");
  const digit = `(?:${names.join("|")})(?![\\p{L}\\p{M}])`;
  const run = new RegExp(`(?<![\\p{L}\\p{M}])${digit}(?:[ ,.-]{1,3}${digit}){3,}`, "giu");
  const digitOf = (word: string): number => names.findIndex((name) => new RegExp(`^(?:${name})$`, "iu").test(word));
  return text.replace(run, (words) =>
    words
      .split(/[ ,.-]+/)
      .map(digitOf)
      .join(""),
  );
}

/** "a n n dot lee at example dot com" as it is written. Only for when an address has been asked for. */
export function withAddress(text: string, language: string): string {
  const { at, dot, dash, underscore } = voicePhrases(language);
  const signs = Object.entries({ _: underscore, "-": dash, ".": dot, "@": at });
  const written = signs
    .reduce((rest, [sign, names]) => rest.replace(new RegExp(` (?:${names.join("|")}) `, "giu"), sign), text)
    .replace(/(?<![\p{L}\p{N}'’])[a-z\d](?: [a-z\d](?![\p{L}\p{N}'’]))+/giu, (letters) => letters.replaceAll(" ", ""));
  return /@[\w-]+\.\w/.test(written) && !text.includes("@") ? written : text;
}
