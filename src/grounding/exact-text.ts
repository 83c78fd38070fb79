import { isStopWord } from "../search/stop-words.js";
import { fold, spellOut } from "../search/words.js";
import { isPartyOrAddress } from "./parameter.js";
import { firstSource, firstTraced, type Scope, type Traced } from "./scope.js";
import type { Evidence } from "./sources.js";
import { foldedText, isProperName, opensSentence, sameWord, type Token, tokensIn, tokensOf } from "./tokens.js";
import { wholeMatcher } from "./whole.js";

/** Whether a word of the value, at that place in it, may stand for a word that the visitor wrote. */
export type Alike = (wanted: Token, said: Token, place: number) => boolean;

/** A longer value must be found in one piece. */
const MOST_WORDS = 24;
const SHORT_NUMBER = /^\d{1,4}\p{L}?$/u;
const INSIDE_PIECE = /^[\s,.#/'’_\p{Pd}]{0,3}$/u;

/**
 * A name or an address in a write: every word of it was given, apart from case, accents and punctuation.
 * It may be put together from pieces, such as a first and a last name, but not from halves of two other names.
 */
export function traceExactText(value: string, scope: Scope, alike?: Alike): Traced {
  const isIn = wholeMatcher(fold(value));
  const wanted = tokensOf(value);
  const cutShort = new Set<Evidence>();
  const whole = firstSource(scope.evidence, (one) => {
    if (!isIn(foldedText(one), { data: one.source.from === "tool" })) return false;
    if (!alike && isPartyOrAddress(scope) && isCutShort(wanted, one, scope)) cutShort.add(one);
    return !cutShort.has(one);
  });
  if (!whole && cutShort.size > 0) return undefined;
  if (whole || wanted.length === 0 || wanted.length > MOST_WORDS) return whole;
  const isResult = ({ source }: Evidence): boolean => source.from === "tool";
  const pieces = scope.evidence.flatMap((one) => (isResult(one) ? [] : piecesIn(one, wanted, scope, alike)));
  const said = [...new Map(pieces.reverse().map((piece) => [`${piece.from} ${piece.to}`, piece])).values()];
  // The visitor may add to one result. Pieces of several results make no value.
  return (
    joinPieces(said, wanted.length) ??
    firstTraced(scope.evidence.filter(isResult), (one) =>
      joinPieces([...said, ...piecesIn(one, wanted, scope)], wanted.length),
    )
  );
}

/** Whether a text has the words only inside a longer name, as "New York" has "York". The call's other values may hold the rest. */
function isCutShort(wanted: Token[], evidence: Evidence, { siblings }: Scope): boolean {
  const tokens = tokensIn(evidence);
  const others = tokensOf(
    Object.values(siblings)
      .filter((one) => typeof one === "string")
      .join(" "),
  );
  const adds = (token: Token | undefined, gap: string | undefined): boolean =>
    gap === " " && token !== undefined && isProperName(token) && !others.some((one) => sameWord(one, token));
  const places = tokens.flatMap((_, at) => (wanted.every((word, i) => sameWord(word, tokens[at + i])) ? [at] : []));
  return (
    places.length > 0 &&
    places.every((at) => {
      const [before, after] = [tokens[at - 1], tokens[at + wanted.length]];
      return (!opensSentence(tokens, at - 1) && adds(before, tokens[at]?.gap)) || adds(after, after?.gap);
    })
  );
}

/** The words of the value from `from` up to `to`, which stand in a row in the evidence. */
interface Piece {
  from: number;
  to: number;
  evidence: Evidence;
}

function piecesIn(evidence: Evidence, wanted: Token[], scope: Scope, alike?: Alike): Piece[] {
  const forms = new Set(wanted.flatMap((word) => word.forms));
  if (!alike && ![...forms].some((form) => foldedText(evidence).includes(form))) return [];
  const tokens = tokensIn(evidence);
  const harmless = [...wanted, ...tokensOf(spellOut(scope.name))];
  const hasTwoNumbers = wanted.filter(({ written }) => SHORT_NUMBER.test(written)).length > 1;
  // Whether the source's name goes on where the value's leaves it: "Anna| Jones", "Paris|, France", "12 |Main Street".
  const goesOn = (edge: Token, next: Token | undefined, gap: string, gapInValue: string): boolean => {
    if (!next || !(gap === " " || gap === "-" || (gap === ", " && gapInValue.includes(",")))) return false;
    // Parts may change places, but a house number and a flat number may not.
    if (hasTwoNumbers && SHORT_NUMBER.test(next.written) && !gapInValue.includes(",")) return true;
    if (isStopWord(next.forms[0]) || harmless.some((one) => sameWord(one, next))) return false;
    return /^[\p{Lu}\d]/u.test(next.written) || /^\p{Ll}/u.test(edge.written);
  };
  const pieces = new Map<string, Piece>();
  for (const [at, first] of tokens.entries()) {
    if (!alike && !forms.has(first.forms[0]) && !forms.has(first.forms[1])) continue;
    for (let from = 0; from < wanted.length; from++) {
      for (let to = from + 1; to <= wanted.length; to++) {
        const [word, token, after] = [wanted[to - 1], tokens[at + to - from - 1], tokens[at + to - from]];
        if (!word || !token || (token !== first && !INSIDE_PIECE.test(token.gap))) break;
        if (!sameWord(word, token) && !alike?.(word, token, to - 1)) break;
        if (token === first && from > 0 && goesOn(first, tokens[at - 1], first.gap, word.gap)) break;
        // A word in another form counts only beside its neighbour.
        if (token === first && wanted.length > 1 && !sameWord(word, token)) continue;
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
