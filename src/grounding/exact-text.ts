import { isStopWord } from "../search/stop-words.js";
import { fold, spellOut } from "../search/words.js";
import { firstSource, type Scope, type Traced } from "./scope.js";
import type { Evidence } from "./sources.js";
import { wholeMatcher } from "./whole.js";

export interface Token {
  /** The word without case or accents, and with its umlauts written out: "München" is "munchen" and "muenchen". */
  forms: [string, string];
  written: string;
  /** What stands between it and the word before. */
  gap: string;
}

/** Whether a word of the value, at that place in it, may stand for a word that the visitor wrote. */
export type Alike = (wanted: Token, said: Token, place: number) => boolean;

/** A longer value must be found in one piece. */
const MOST_WORDS = 24;
const TOKEN = /[\p{L}\p{M}\p{N}]+/gu;
const INSIDE_PIECE = /^[\s,.#/'’_\p{Pd}]{0,3}$/u;

const spellUmlauts = (text: string): string => text.toLowerCase().replace(/[äöü]/g, "$&e");
const same = (a: Token, b: Token): boolean => a.forms[0] === b.forms[0] || a.forms[1] === b.forms[1];

export function tokensOf(text: string): Token[] {
  let end = 0;
  return Array.from(text.matchAll(TOKEN), ({ 0: written, index }) => {
    const gap = text.slice(end, index);
    end = index + written.length;
    return { forms: [fold(written), fold(spellUmlauts(written))], written, gap };
  });
}

export function foldedText(evidence: Evidence): string {
  return evidence.remember("folded", () => fold(evidence.text));
}

/**
 * A name or an address in a write: every word of it was given, apart from case, accents and punctuation.
 * It may be put together from pieces, such as a first and a last name, but not from halves of two other names.
 */
export function traceExactText(value: string, scope: Scope, alike?: Alike): Traced {
  const isIn = wholeMatcher(fold(value));
  const whole = firstSource(scope.evidence, (one) => isIn(foldedText(one), { data: one.source.from === "tool" }));
  const wanted = tokensOf(value);
  if (whole || wanted.length === 0 || wanted.length > MOST_WORDS) return whole;
  const said = scope.evidence.filter(({ source }) => source.from !== "tool");
  const known = new Map<Evidence, Piece[]>();
  const cover = (evidence: Evidence[]): Traced => {
    const pieces = evidence.flatMap((one) => {
      known.set(one, known.get(one) ?? piecesIn(one, wanted, scope, alike));
      return known.get(one) ?? [];
    });
    return joinPieces(pieces, wanted.length);
  };
  // The visitor may add to one result. Pieces of several results make no value.
  let traced = cover(said);
  for (const one of scope.evidence) if (one.source.from === "tool") traced ??= cover([...said, one]);
  return traced;
}

/** The words of the value from `from` up to `to`, which stand in a row in the evidence. */
interface Piece {
  from: number;
  to: number;
  evidence: Evidence;
}

function piecesIn(evidence: Evidence, wanted: Token[], scope: Scope, alike?: Alike): Piece[] {
  const isResult = evidence.source.from === "tool";
  if (isResult && !wanted.some(({ forms }) => foldedText(evidence).includes(forms[0]))) return [];
  const tokens = evidence.remember("tokens", () => tokensOf(evidence.text));
  const harmless = [...wanted, ...tokensOf(spellOut(scope.name))];
  // Whether the source's name goes on where the value's leaves it: "Anna| Jones", "Paris|, France", "12 |Main Street".
  const goesOn = (edge: Token, next: Token | undefined, gap: string, gapInValue: string): boolean => {
    if (!next || !(gap === " " || gap === "-" || (gap === ", " && gapInValue.includes(",")))) return false;
    if (isStopWord(next.forms[0]) || harmless.some((one) => same(one, next))) return false;
    return /^[\p{Lu}\d]/u.test(next.written) || /^\p{Ll}/u.test(edge.written);
  };
  const pieces = new Map<string, Piece>();
  for (const [at, first] of tokens.entries()) {
    for (let from = 0; from < wanted.length; from++) {
      for (let to = from + 1; to <= wanted.length; to++) {
        const [word, token, after] = [wanted[to - 1], tokens[at + to - from - 1], tokens[at + to - from]];
        if (!word || !token || (token !== first && !INSIDE_PIECE.test(token.gap))) break;
        if (!same(word, token) && (isResult || !alike?.(word, token, to - 1))) break;
        if (token === first && from > 0 && goesOn(first, tokens[at - 1], first.gap, word.gap)) break;
        if (to === wanted.length || !goesOn(token, after, after?.gap ?? "", wanted[to]?.gap ?? ""))
          pieces.set(`${from} ${to}`, { from, to, evidence });
      }
    }
  }
  return [...pieces.values()];
}

/** The sources of pieces that make up all the words, end to end. */
function joinPieces(pieces: Piece[], length: number): Traced {
  const reached = new Map<number, Evidence[]>([[0, []]]);
  for (const { from, to, evidence } of pieces.sort((a, b) => a.from - b.from)) {
    const before = reached.get(from);
    if (before && !reached.has(to)) reached.set(to, [...before, evidence]);
  }
  const used = reached.get(length);
  return used && [...new Set(used)].map(({ source }) => source);
}
