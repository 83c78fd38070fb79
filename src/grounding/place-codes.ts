import { findDates } from "../extract/dates.js";
import { isStopWord } from "../search/stop-words.js";
import { fold, wordSet } from "../search/words.js";
import { abbreviates } from "./likeness.js";
import { languageIn } from "./number.js";
import { isAbout, isIdentifier, isNamed, isPlace } from "./parameter.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import { type Evidence, withoutOffers } from "./sources.js";
import { isExample } from "./stand-ins.js";
import { isProperName, opensSentence, tokensOf } from "./tokens.js";

interface Name {
  folded: string;
  /** Why it may be a place: it surely is one, it has a capital, or it follows a word such as "to". */
  sign: "place" | "capital" | "preposition";
  evidence: Evidence;
}

const CODE = /^[A-Z]{2,3}$/;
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
const ASKS_WHERE = /\b(?:where|city|airport|wo(?:hin|her)?|d?[oó]nde|ciudad|ville|cidade)\b|où|куди|звідки/i;

let cities: Set<string> | undefined;

/**
 * A place's public code, which code cannot look up: `JFK` after "from New York", `TX` after "Texas".
 * Two or three capitals in a parameter for places name no private record. So the check is only that the visitor named a
 * place for each such code in the call.
 */
export function tracePlaceCode(value: string, scope: Scope): Traced {
  const asksForOne = isIdentifier(scope)
    ? isNamed(scope, / code$/) && isPlace({ ...scope, schema: {} })
    : isPlace(scope) || isAbout(scope, /\biata\b/);
  if (!asksForOne || !CODE.test(value)) return undefined;
  // Two-letter country codes can be looked up.
  if (isNamed(scope, /\bcountr/) && value.length === 2) return undefined;
  // The evidence is newest first, so the message after an answer is its question.
  const talk = scope.evidence.filter(({ source }) => source.from !== "tool");
  const names = talk
    .flatMap((one, i) => (one.source.from === "assistant" ? [] : namesIn(one, talk[i + 1])))
    .slice(0, MOST_NAMES);
  const shortens = (code: string, { folded }: Name): boolean => abbreviates(code.toLowerCase(), folded);
  // "In cash" is too little to send the description's `CA`.
  const isCopied = isExample(value, scope.schema);
  const spelled = names.find((name) => shortens(value, name) && !(isCopied && name.sign === "preposition"));
  if (spelled) return [spelled.evidence.source];
  // A city settles its state.
  if (isNamed(scope, /\b(?:state|province)\b/) && typeof scope.siblings.city === "string") return [];

  const codes = Object.values(scope.siblings).filter((one): one is string => typeof one === "string" && CODE.test(one));
  const isWritten = (code: string): boolean => withoutOffers(scope.evidence).some(({ text }) => text.includes(code));
  const open = codes.filter((code) => !isWritten(code) && !names.some((name) => shortens(code, name)));
  const places = names.filter((name) => name.sign === "place" && !codes.some((code) => shortens(code, name)));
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

function namesIn(evidence: Evidence, question?: Evidence): Name[] {
  const names = evidence.remember("names", () => readNames(evidence), evidence.language);
  // One name as the whole answer to "Where from?"
  const answers = question?.source.from === "assistant" && ASKS_WHERE.test(question.text.slice(-200));
  const whole = fold(evidence.text.slice(0, 50)).replace(/[.!\s]+$/, "");
  return names.map((name) => ({ ...name, evidence, sign: answers && name.folded === whole ? "place" : name.sign }));
}

function readNames(evidence: Evidence): Omit<Name, "evidence">[] {
  cities ??= new Set(Intl.supportedValuesOf("timeZone").map(cityOf));
  const tokens = tokensOf(evidence.text.slice(0, LONGEST_READ));
  const leads = LEADS_TO_PLACE[languageIn(evidence).slice(0, 2)];
  const names: Omit<Name, "evidence">[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const start = at;
    const wordsTo = (end: number): string =>
      tokens
        .slice(start, end + 1)
        .map(({ forms }) => forms[0])
        .join(" ");
    const proper = isProperName(tokens[at]);
    if (cities.has(wordsTo(at + 1)) && at + 1 < tokens.length) at++;
    else while (proper && isProperName(tokens[at + 1]) && tokens[at + 1]?.gap === " ") at++;
    const folded = wordsTo(at);
    const led = leads?.has(tokens[start - 1]?.forms[0] ?? "") === true;
    const isFirstOfMany = opensSentence(tokens, start) && at + 1 < tokens.length;
    // "To cancel" names no place, but "from boston to seattle" names two.
    const mayBeVerb = tokens[start - 1]?.forms[0] === "to" && names.length === 0;
    if (cities.has(folded)) names.push({ folded, sign: "place" });
    else if (proper && led && findDates(`in ${folded}`).length === 0) names.push({ folded, sign: "place" });
    else if (proper && !isFirstOfMany) names.push({ folded, sign: "capital" });
    else if (led && !isStopWord(folded) && !mayBeVerb) names.push({ folded, sign: "preposition" });
  }
  return names;
}
