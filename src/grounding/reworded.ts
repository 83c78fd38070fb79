import { isStopWord } from "../search/stop-words.js";
import { traceEmbedded } from "./embedded.js";
import { type Alike, tokensOf, traceExactText } from "./exact-text.js";
import { abbreviates, sameButForInflection } from "./likeness.js";
import { isNamed, isPartyOrAddress, isPlace } from "./parameter.js";
import { type Scope, type Traced, traceAll, visitorsOwn } from "./scope.js";
import { traceInitials } from "./short-text.js";
import { sameButForScript } from "./transliteration.js";

const LONGEST_ABBREVIATION = 4;
const FEWEST_IN_SENTENCE = 3;

/** Short text in a write that is the visitor's, in another form: "Львів" after "у Львові", "Road" after "Rd". */
export function traceReworded(value: string, scope: Scope): Traced {
  const own = visitorsOwn(scope);
  const words = tokensOf(value);
  const isName = isPartyOrAddress(scope);
  const place = isPlace(scope);
  const numbered = words.map(({ written }) => /\d/.test(written));
  const alike: Alike = ({ forms: [wanted] }, { forms: [said], written }, at) => {
    if (sameButForScript(wanted, said)) return true;
    // William is not Williams.
    if (sameButForInflection(wanted, said) && !(isName && /^[a-z]/.test(said))) return true;
    if (!place || numbered[at]) return false;
    if (words.length === 1) return /^[A-Z]{2}$/.test(written) && abbreviates(said, wanted);
    // The kind of street or flat stands last, or next to its number.
    const isKind = numbered.includes(true) && (numbered[at + 1] ?? true);
    const [short = "", long = ""] = [wanted, said].sort((a, b) => a.length - b.length);
    return (isKind || words[at + 1]?.gap.includes(",") === true) && isShortFor(short, long);
  };
  const names = words.map(({ forms }) => forms[0]);
  return (
    traceExactText(value, own, alike) ??
    (place ? traceInitials(names, own.evidence) : undefined) ??
    (isName || place ? undefined : traceSentence(value, scope))
  );
}

/** "Rd" for Road, and "Gartenstr" for Gartenstraße. */
function isShortFor(short: string, long: string): boolean {
  return abbreviates(short, long) && (short.length <= LONGEST_ABBREVIATION || short.endsWith("str"));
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
