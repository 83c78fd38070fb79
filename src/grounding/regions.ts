import { wordsOfName } from "../extract/parameter-kind.js";
import { fold } from "../search/words.js";
import { isNamed } from "./parameter.js";
import type { Scope, Traced } from "./scope.js";
import { countryCodeOf } from "./standard-codes.js";
import { sameWord, tokensIn, tokensOf } from "./tokens.js";

/** A country, or a state in one. */
interface Region {
  country: string;
  state?: string;
}

/** ISO 3166-2 for the countries whose addresses name a state and leave the country out. `Intl` has no such list. */
const STATES = {
  US: `AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,
    DC District of Columbia,FL Florida,GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,KY Kentucky,
    LA Louisiana,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,MO Missouri,MT Montana,
    NE Nebraska,NV Nevada,NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York,NC North Carolina,ND North Dakota,
    OH Ohio,OK Oklahoma,OR Oregon,PA Pennsylvania,PR Puerto Rico,RI Rhode Island,SC South Carolina,SD South Dakota,
    TN Tennessee,TX Texas,UT Utah,VT Vermont,VA Virginia,WA Washington,WV West Virginia,WI Wisconsin,WY Wyoming`,
  CA: `AB Alberta,BC British Columbia,MB Manitoba,NB New Brunswick,NL Newfoundland and Labrador,NS Nova Scotia,
    NT Northwest Territories,NU Nunavut,ON Ontario,PE Prince Edward Island,QC Quebec,SK Saskatchewan,YT Yukon`,
  AU: `ACT Australian Capital Territory,NSW New South Wales,NT Northern Territory,QLD Queensland,SA South Australia,
    TAS Tasmania,VIC Victoria,WA Western Australia`,
  GB: "ENG England,NIR Northern Ireland,SCT Scotland,WLS Wales",
};
const ALL_STATES = Object.entries(STATES).flatMap(([country, list]) =>
  list.split(/,\s*/).map((entry) => {
    const [state = "", ...name] = entry.split(" ");
    return { country, state, name: fold(name.join(" ")) };
  }),
);

const STATE = /\b(?:state|province|region)(?: code| name)?$/;
const COUNTRY = /\bcountry(?: code| name)?$/;
const CITY = /\b(?:city|town|locality|suburb)$/;
const LONGEST_NAME = 4;

/** A state or country that follows from the rest of the address: `Texas` beside a city, `Canada` beside `ON`. */
export function traceRegion(value: string, scope: Scope): Traced {
  if (isNamed(scope, STATE)) return siblingOf(scope, CITY) && statesNamed(value).length > 0 ? [] : undefined;
  const country = isNamed(scope, COUNTRY) ? countryCodeOf(value) : undefined;
  const known = country ? [...statesNamed(siblingOf(scope, STATE) ?? ""), ...regionsAfterCity(scope)] : [];
  return known.some((region) => region.country === country) ? [] : undefined;
}

/** Whether the visitor put the address's city in another state or country: `TX` after "Paris, France". */
export function isElsewhere(value: string, scope: Scope): boolean {
  const meant = isNamed(scope, STATE) ? statesNamed(value) : isNamed(scope, COUNTRY) ? countriesNamed(value) : [];
  const said = meant.length > 0 ? regionsAfterCity(scope) : [];
  const agree = (first: Region, second: Region): boolean =>
    first.country === second.country && (!first.state || !second.state || first.state === second.state);
  return said.length > 0 && !said.some((one) => meant.some((other) => agree(one, other)));
}

/** What the words after the city may mean, in the visitor's latest message that names it. "Georgia" has two meanings. */
function regionsAfterCity(scope: Scope): Region[] {
  const words = tokensOf(siblingOf(scope, CITY) ?? "");
  for (const one of words.length > 0 ? scope.evidence : []) {
    const tokens = one.source.from === "user" ? tokensIn(one) : [];
    const ends = tokens.flatMap((_, at) =>
      words.every((word, i) => sameWord(word, tokens[at + i])) ? [at + words.length] : [],
    );
    if (ends.length === 0) continue;
    return ends.flatMap((end) => {
      const next = /^,? $/.test(tokens[end]?.gap ?? "") ? tokens.slice(end, end + LONGEST_NAME) : [];
      const names = next.map((_, last) => next.slice(0, last + 1).map(({ written }) => written));
      // "In" and "or" are words, and only "IN" and "OR" are codes.
      return names
        .map((name) => name.join(" "))
        .filter((name) => name.length > 3 || name === name.toUpperCase())
        .flatMap((name) => [...statesNamed(name), ...countriesNamed(name)]);
    });
  }
  return [];
}

function statesNamed(text: string): Region[] {
  const [code, folded] = [text.toUpperCase(), fold(text)];
  return ALL_STATES.filter(({ state, name }) => state === code || name === folded);
}

function countriesNamed(text: string): Region[] {
  const country = countryCodeOf(text);
  return country ? [{ country }] : [];
}

function siblingOf({ siblings }: Scope, name: RegExp): string | undefined {
  const [, value] = Object.entries(siblings).find(([key]) => name.test(wordsOfName(key))) ?? [];
  return typeof value === "string" ? value : undefined;
}
