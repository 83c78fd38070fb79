import { isStopWord, STOP_WORDS } from "../search/stop-words.js";
import { fold } from "../search/words.js";
import { sameButForInflection } from "./likeness.js";
import { languageIn } from "./number.js";
import { isAbout, isIdentifier, isNamed } from "./parameter.js";
import { firstSource, firstTraced, type Scope, type Traced, visitorsOwn } from "./scope.js";
import { type Evidence, withoutOffers } from "./sources.js";
import { foldedText, type Token, tokensIn, tokensOf } from "./tokens.js";

type Standard = "region" | "currency" | "language";

const LANGUAGES = Object.keys(STOP_WORDS);
const STANDARDS: { type: Standard; about: RegExp; code: RegExp }[] = [
  { type: "region", about: /\b(?:countr(?:y|ies)|nationality|citizenship)\b|\b3166\b/, code: /^[a-z]{2,3}$/i },
  { type: "currency", about: /\bcurrenc(?:y|ies)\b|\b4217\b/, code: /^[a-z]{3}$/i },
  { type: "language", about: /\b(?:languages?|lang|locale)\b|\b639\b/, code: /^[a-z]{2}(?:[-_][a-z]{2})?$/i },
];

const dictionaries = new Map<Standard, { language: string; names: Intl.DisplayNames }[]>();
let countries: Map<string, string> | undefined;

/** The standard that the parameter asks for, if any. `country_id` is the API's own number. */
export function standardOf(scope: Scope): (typeof STANDARDS)[number] | undefined {
  if (isIdentifier(scope)) return STANDARDS.find(({ about }) => isNamed(scope, about) && isNamed(scope, /code$/));
  return STANDARDS.find(({ about }) => isNamed(scope, about)) ?? STANDARDS.find(({ about }) => isAbout(scope, about));
}

/** A country, currency or language whose name was given in any of the languages: `AT` after "Österreich". */
export function traceStandardName(value: string, scope: Scope): Traced {
  const type = standardOf(scope)?.type ?? (isIdentifier(scope) ? undefined : guessStandard(value));
  const code = type && codeOf(value, type);
  if (!type || !code) return undefined;
  const symbol = type === "currency" ? symbolOf(code, "symbol") : undefined;
  const names = namesOf(code, type).concat(code === value ? [] : { language: "en", name: code });
  const spelled = names.map((one) => ({ ...one, words: tokensOf(one.name) }));
  return firstSource(withoutOffers(scope.evidence), (one) => {
    if (symbol && one.text.includes(symbol)) return true;
    // "Island" is Iceland only in German. A read may take the chance, and a write may not.
    const counts = (name: string, language: string): boolean =>
      scope.context.effect !== "write" ||
      language === "en" ||
      /^[A-Z]+$/.test(name) ||
      languageIn(one).startsWith(language);
    return spelled.some(({ name, language, words }) => counts(name, language) && holdsName(one, words));
  });
}

/** A code that the visitor's words suggest, and do not settle: `USD` after "dollars", `de` in a German conversation. */
export function traceLikelyCode(value: string, scope: Scope): Traced {
  const type = standardOf(scope)?.type;
  const code = type && codeOf(value, type);
  const { evidence } = visitorsOwn(scope);
  if (code && type === "language") return firstSource(evidence, (one) => languageIn(one).startsWith(code));
  if (!code || type !== "currency") return undefined;
  const symbol = symbolOf(code, "narrowSymbol");
  // The unit comes first in the Romance languages, and last in the others.
  const units = namesOf(code, type).flatMap(({ language, name }) =>
    /^(?:es|fr|pt)$/.test(language) ? tokensOf(name).slice(0, 1) : tokensOf(name).slice(-1),
  );
  return (
    firstSource(evidence, ({ text }) => symbol !== undefined && text.includes(symbol)) ??
    firstTraced(units, (unit) => firstSource(evidence, (one) => holdsName(one, [unit])))
  );
}

function guessStandard(value: string): Standard | undefined {
  return /^[A-Z]{2}$/.test(value) ? "region" : /^[A-Z]{3}$/.test(value) ? "currency" : undefined;
}

/** The code that a value is, or that a country's name stands for. */
function codeOf(value: string, type: Standard): string | undefined {
  if (type === "language") return /^([a-z]{2})(?:[-_][a-z]{2})?$/i.exec(value)?.[1]?.toLowerCase();
  if (type === "currency") return /^[a-z]{3}$/i.test(value) ? value.toUpperCase() : undefined;
  return /^[a-z]{2}$/i.test(value) ? value.toUpperCase() : countryCodeOf(value);
}

/** The code of the country that has this name or code. */
export function countryCodeOf(text: string): string | undefined {
  countries ??= listCountries();
  return countries.get(fold(text));
}

function listCountries(): Map<string, string> {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const current = codes.filter((code) => new Intl.Locale(`und-${code}`).region === code);
  const names = current.flatMap((code) =>
    namesOf(code, "region").flatMap(
      ({ name }) =>
        [
          [name, code],
          [code, code],
        ] as const,
    ),
  );
  return new Map([["united states of america", "US"], ...names.map(([name, code]) => [fold(name), code] as const)]);
}

/** A code's long and short names in each language. */
function namesOf(code: string, type: Standard): { language: string; name: string }[] {
  const known =
    dictionaries.get(type) ??
    LANGUAGES.flatMap((language) =>
      (["long", "short"] as const).map((style) => ({
        language,
        names: new Intl.DisplayNames(language, { type, style, fallback: "none" }),
      })),
    );
  dictionaries.set(type, known);
  return known.flatMap(({ language, names }) => {
    const name = names.of(code);
    return name && name !== code ? [{ language, name }] : [];
  });
}

function symbolOf(currency: string, currencyDisplay: "symbol" | "narrowSymbol"): string | undefined {
  if (namesOf(currency, "currency").length === 0) return undefined;
  const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(0);
  return parts.find(({ type, value }) => type === "currency" && /\p{Sc}/u.test(value))?.value;
}

function holdsName(evidence: Evidence, name: Token[]): boolean {
  const stem = name[0]?.forms[0].slice(0, 3);
  if (!stem || !foldedText(evidence).includes(stem)) return false;
  const tokens = tokensIn(evidence);
  const fits = (said: Token | undefined, { forms: [word], written }: Token): boolean => {
    if (!said) return false;
    // "US" is a country, and "us" is not.
    if (name.length === 1 && (isStopWord(word) || isStopWord(said.forms[0]))) return said.written === written;
    return sameButForInflection(said.forms[0], word);
  };
  return tokens.some((_, at) => name.every((word, i) => fits(tokens[at + i], word)));
}
