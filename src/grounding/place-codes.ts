import { findDates } from "../extract/dates.js";
import { isStopWord } from "../search/stop-words.js";
import { fold, wordSet } from "../search/words.js";
import { type Token, tokensOf } from "./exact-text.js";
import { abbreviates } from "./likeness.js";
import { languageIn } from "./number.js";
import { isAbout, isIdentifier, isNamed, isPlace } from "./parameter.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import { type Evidence, withoutOffers } from "./sources.js";

interface Name {
  folded: string;
  /** Its sentence shows that it is a place. Otherwise it only has a capital, or follows "to". */
  isPlace: boolean;
  evidence: Evidence;
}

const CODE = /^[A-Z]{2,4}$/;
const LONGEST_READ = 2000;
const MOST_NAMES = 40;
const LEADS_TO_PLACE: Record<string, Set<string>> = {
  en: wordSet("from to in into via near"),
  de: wordSet("von nach aus in ab über"),
  es: wordSet("de a en desde hasta para"),
  fr: wordSet("de à en vers depuis pour"),
  pt: wordSet("de do da para em"),
  uk: wordSet("з із зі до у в"),
};

let cities: Set<string> | undefined;

/**
 * A place's public code, which code cannot look up: `JFK` after "from New York", `TX` after "Texas".
 * Two to four capitals in a parameter for places name no private record. So the check is only that the visitor named a
 * place for each such code in the call.
 */
export function tracePlaceCode(value: string, scope: Scope): Traced {
  const asksForOne = isIdentifier(scope)
    ? isNamed(scope, / code$/) && isPlace({ ...scope, schema: {} })
    : isPlace(scope) || isAbout(scope, /\b(?:iata|icao)\b/);
  if (!asksForOne || !CODE.test(value)) return undefined;
  // Two-letter country codes can be looked up.
  if (isNamed(scope, /\bcountr/) && value.length === 2) return undefined;
  const { evidence } = visitorsOwn(scope);
  const names = evidence.flatMap((one, i) => namesIn(one, i === 0, scope)).slice(0, MOST_NAMES);
  const shortens = (code: string, { folded }: Name): boolean => abbreviates(code.toLowerCase(), folded);
  const spelled = names.find((name) => shortens(value, name));
  if (spelled) return [spelled.evidence.source];
  // A city settles its state.
  if (isNamed(scope, /\b(?:state|province)\b/) && typeof scope.siblings.city === "string") return [];

  const codes = Object.values(scope.siblings).filter((one): one is string => typeof one === "string" && CODE.test(one));
  const isWritten = (code: string): boolean => withoutOffers(scope.evidence).some(({ text }) => text.includes(code));
  const open = codes.filter((code) => !isWritten(code) && !names.some((name) => shortens(code, name)));
  const places = names.filter((name) => name.isPlace && !codes.some((code) => shortens(code, name)));
  const enough = new Set(places.map(({ folded }) => folded)).size >= new Set([value, ...open]).size;
  return enough ? places[0] && [places[0].evidence.source] : undefined;
}

/** `Europe/London` is the visitor's own zone, or that of a city that they named. */
export function traceTimeZone(value: string, scope: Scope): Traced {
  if (value === scope.context.timeZone) return [{ from: "visitor" }];
  if (!/^[A-Z]\w+\/\w+$/.test(value) || !isNamed(scope, /\b(?:time ?zone|tz)$/)) return undefined;
  return firstSource(visitorsOwn(scope).evidence, ({ text }) => fold(text).includes(cityOf(value)));
}

function cityOf(timeZone: string): string {
  return fold(timeZone.slice(timeZone.lastIndexOf("/") + 1).replaceAll("_", " "));
}

function namesIn(evidence: Evidence, isNewest: boolean, scope: Scope): Name[] {
  const names = evidence.remember("names", () => readNames(evidence), evidence.language);
  // One name as the whole answer to "Where from?"
  const asked = scope.evidence.find(({ source }) => source.from === "assistant")?.text.slice(-200) ?? "";
  const answers = isNewest && /\b(?:where|city|airport|wo(?:hin|her)?|d?[oó]nde|ciudad|ville|cidade)\b|où/i.test(asked);
  const whole = fold(evidence.text.slice(0, 50)).replace(/[.!\s]+$/, "");
  return names.map((name) => ({ ...name, evidence, isPlace: name.isPlace || (answers && name.folded === whole) }));
}

function readNames(evidence: Evidence): Omit<Name, "evidence">[] {
  cities ??= new Set(Intl.supportedValuesOf("timeZone").map(cityOf));
  const tokens = tokensOf(evidence.text.slice(0, LONGEST_READ));
  const leads = LEADS_TO_PLACE[languageIn(evidence).slice(0, 2)];
  const isProper = (token?: Token): boolean =>
    /^\p{Lu}\p{Ll}/u.test(token?.written ?? "") && !isStopWord(token?.forms[0] ?? "");
  const names: Omit<Name, "evidence">[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const start = at;
    const wordsTo = (end: number): string =>
      tokens
        .slice(start, end + 1)
        .map(({ forms }) => forms[0])
        .join(" ");
    const proper = isProper(tokens[at]);
    if (cities.has(wordsTo(at + 1)) && at + 1 < tokens.length) at++;
    else while (proper && isProper(tokens[at + 1]) && tokens[at + 1]?.gap === " ") at++;
    const folded = wordsTo(at);
    const led = leads?.has(tokens[start - 1]?.forms[0] ?? "") === true;
    const opensSentence = (start === 0 || /[.!?\n]/.test(tokens[start]?.gap ?? "")) && at + 1 < tokens.length;
    if (cities.has(folded)) names.push({ folded, isPlace: true });
    else if (proper && led) names.push({ folded, isPlace: findDates(`in ${folded}`).length === 0 });
    else if ((proper && !opensSentence) || (led && !isStopWord(folded))) names.push({ folded, isPlace: false });
  }
  return names;
}
