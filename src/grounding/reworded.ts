import { findNumbers } from "../extract/numbers.js";
import { isStopWord } from "../search/stop-words.js";
import { traceAddressLine } from "./address-lines.js";
import { traceEmbedded } from "./embedded.js";
import { type Alike, traceExactText } from "./exact-text.js";
import { abbreviates, sameButForInflection } from "./likeness.js";
import { isNamed, isPartyOrAddress, isPlace } from "./parameter.js";
import { type Scope, type Traced, traceAll, visitorsOwn } from "./scope.js";
import { traceInitials } from "./short-text.js";
import { withoutOffers } from "./sources.js";
import { tokensOf } from "./tokens.js";
import { sameButForScript } from "./transliteration.js";

const FEWEST_IN_SENTENCE = 3;

/** Short text in a write that is the visitor's, in another form: "Львів" after "у Львові", "Road" after "Rd". */
export function traceReworded(value: string, scope: Scope): Traced {
  const words = tokensOf(value);
  const isName = isPartyOrAddress(scope);
  const place = isPlace(scope);
  const numbered = words.map(({ written }) => /\d/.test(written));
  const alike: Alike = (word, { forms: [said], written }, at) => {
    const [wanted] = word.forms;
    if (sameButForScript(wanted, said)) return true;
    // William is not Williams.
    if (sameButForInflection(wanted, said) && !(isName && /^[a-z]/.test(said))) return true;
    if (!place || (isStopWord(said) && written === said)) return false;
    if (words.length === 1) return /^[A-Z]{2}$/.test(written) && abbreviates(said, wanted);
    const ordinal = ordinalOf(wanted);
    if (numbered[at] || ordinal !== undefined) return ordinal !== undefined && ordinal === ordinalOf(said);
    const [short = "", long = ""] = [wanted, said].sort((a, b) => a.length - b.length);
    // The kind of street or flat stands last, or before its number. Elsewhere only "N" or "St" is short enough.
    const isKind = numbered.includes(true) && (numbered[at + 1] !== false || words[at + 1]?.gap.includes(",") === true);
    return abbreviates(short, long) && (short.length <= (isKind ? 4 : 2) || (isKind && short.endsWith("str")));
  };
  const names = words.map(({ forms }) => forms[0]);
  return (
    traceExactText(value, { ...scope, evidence: withoutOffers(scope.evidence) }, alike) ??
    (place ? traceInitials(names, visitorsOwn(scope).evidence) : undefined) ??
    (place ? traceAddressLine(value, scope, traceReworded) : undefined) ??
    (isName || place ? undefined : traceSentence(value, scope))
  );
}

/** "5th" and "fifth" are both 5. */
function ordinalOf(word: string): number | undefined {
  return findNumbers(word).find(({ ordinal, text }) => ordinal && text === word)?.value;
}

/** A ticket's title is the model's own sentence. Only the names, codes and addresses in it need a source. */
function traceSentence(value: string, scope: Scope): Traced {
  const [first, ...rest] = tokensOf(value);
  const isTitle = isNamed(scope, /\b(?:title|headline|topic)$/);
  const isSentence = /^\p{Lu}/u.test(first?.written ?? "") && rest.some(({ written }) => /^\p{Ll}/u.test(written));
  if (!isTitle && !(isSentence && rest.length + 1 >= FEWEST_IN_SENTENCE)) return undefined;
  const names = rest.filter(({ written, forms }) => /^[\p{Lu}\d]/u.test(written) && !isStopWord(forms[0]));
  return traceEmbedded(value, scope).traced && traceAll(names, ({ written }) => traceExactText(written, scope));
}
