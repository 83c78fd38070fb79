import { isStopWord } from "../search/stop-words.js";
import { fold } from "../search/words.js";
import type { Evidence } from "./sources.js";

/** A word of a text, with what the checks of names need to know of it. */
export interface Token {
  /** The word without case or accents, and with its umlauts written out: "München" is "munchen" and "muenchen". */
  forms: [string, string];
  written: string;
  /** What stands between it and the word before. */
  gap: string;
}

const TOKEN = /[\p{L}\p{M}\p{N}]+/gu;
const UMLAUT = /[äöü]/i;

export function tokensOf(text: string): Token[] {
  let end = 0;
  return Array.from(text.matchAll(TOKEN), ({ 0: written, index }) => {
    const gap = text.slice(end, index);
    end = index + written.length;
    const folded = fold(written);
    return { forms: [folded, UMLAUT.test(written) ? fold(written.replace(/[äöü]/gi, "$&e")) : folded], written, gap };
  });
}

export function foldedText(evidence: Evidence): string {
  return evidence.remember("folded", () => fold(evidence.text));
}

export function tokensIn(evidence: Evidence): Token[] {
  return evidence.remember("tokens", () => tokensOf(evidence.text));
}

export function sameWord(first: Token, second?: Token): boolean {
  return first.forms[0] === second?.forms[0] || first.forms[1] === second?.forms[1];
}

export function isProperName(token?: Token): boolean {
  return token !== undefined && /^\p{Lu}\p{Ll}/u.test(token.written) && !isStopWord(token.forms[0]);
}

/** There a capital says nothing. */
export function opensSentence(tokens: Token[], at: number): boolean {
  return at === 0 || /[.!?\n]/.test(tokens[at]?.gap ?? "");
}
