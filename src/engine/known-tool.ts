import { fitShape } from "../extract/shape.js";
import { type Language, languageOf } from "../search/stop-words.js";
import { stem, termsOf } from "../search/terms.js";
import { spellOut, wordsOf } from "../search/words.js";
import type { ToolProfile } from "../tool/profile.js";
import { inOtherLanguages, ROLES, type Slot, slotsOf } from "./slot.js";
import { ACTION_OF, type Action } from "./vocabulary.js";

/** What the engine makes of a tool's wording. Terms are stems in the tool's language. */
export interface KnownTool {
  name: string;
  language: Language;
  /** It does something, by its effect or by its verb, where other tools look something up. */
  acts: boolean;
  writes: boolean;
  /** It takes a search query. */
  searches: boolean;
  actions: Set<Action>;
  /** For a tool that acts, the verbs that open its name and description. */
  verbs: Set<string>;
  /** The nouns of its name. */
  subject: Set<string>;
  /** Its name and description. */
  terms: Set<string>;
  exampleTerms: Set<string>;
  parameterTerms: Set<string>;
  /** The members of its enums. */
  memberTerms: Set<string>;
  slots: Slot[];
}

const actionsByStem = new Map<Language, Map<string, Action>>();

export function actionOfTerm(term: string, language: Language): Action | undefined {
  const actions =
    actionsByStem.get(language) ?? new Map([...ACTION_OF].map(([verb, action]) => [stem(verb, language), action]));
  actionsByStem.set(language, actions);
  return actions.get(term);
}

export function learn({
  name,
  displayName,
  description,
  examples,
  parameters,
  effect,
  method,
  translations = {},
}: ToolProfile): KnownTool {
  const language = languageOf(wordsOf(description));
  const read = (text: string): string[] => termsOf(text, language).filter((term) => !/^\d+$/.test(term));
  const actionOf = (term: string): Action | undefined => actionOfTerm(term, language);
  // Generated names carry their path's prefix, which no visitor says: `api_v2_invoices_list`.
  const named = read(spellOut(name.replace(/^(?:(?:api|rest|v\d+)_)+(?=[^_]+_)/, "")));
  const described = read(description);
  // The first action word of a name is its verb, and a later one a noun: `cancel_order`.
  const nameVerb = wordsOf(spellOut(name)).find(({ folded }) => ACTION_OF.has(folded) && folded !== "order")?.folded;
  const opening = described[0] ?? "";
  const stated = [nameVerb ? stem(nameVerb, language) : "", opening].filter(actionOf);
  const writes = effect === "write";
  // "Returns the balance" returns no goods, and "reports the status" files no report.
  const doing = stated
    .filter((term) => term !== "report")
    .map(actionOf)
    .filter((action) => action !== "return");
  const acts = writes || (method !== "GET" && doing.length > 0 && !doing.includes("look"));
  const verbs = new Set(acts ? [...stated, opening, ...(nameVerb ? [] : named.slice(0, 1))] : []);
  const slots = slotsOf(parameters.properties, parameters.required, language, translations);
  const actions = new Set<Action>(
    acts ? [...verbs].flatMap((term) => actionOf(term) ?? []).filter((action) => action !== "look") : ["look"],
  );
  // In "move it from Friday to Monday", a `starts_at` that has no end to go with it is Monday.
  if (actions.has("change") && !slots.some(({ roles }) => roles.includes(ROLES.end)))
    for (const slot of slots) slot.roles = slot.roles.filter((role) => role !== ROLES.start);
  return {
    name,
    language,
    acts,
    writes,
    searches: slots.some(({ kind }) => kind === "query"),
    actions,
    verbs,
    subject: new Set(named.filter((term) => actionOf(term) !== "look" && !(verbs.has(term) && actionOf(term)))),
    terms: new Set([
      ...named,
      ...read(displayName),
      ...inOtherLanguages(translations, displayName).flatMap(read),
      ...described,
    ]),
    exampleTerms: new Set(examples.flatMap(read)),
    parameterTerms: new Set(
      Object.entries(parameters.properties).flatMap(([key, schema]) =>
        read(`${spellOut(key)} ${schema.description ?? ""}`),
      ),
    ),
    memberTerms: new Set(
      slots.flatMap(({ schema }) => (schema.enum ?? []).flatMap((member) => read(spellOut(String(member))))),
    ),
    slots,
  };
}

/** Stemmers leave some forms of one word apart: "deliv" and "deliveri". */
export function hasTerm(terms: Set<string>, term: string): boolean {
  if (terms.has(term)) return true;
  if (term.length < 5) return false;
  for (const known of terms) {
    if (known.length >= 5 && (known.startsWith(term) || term.startsWith(known))) return true;
  }
  return false;
}

/** Whether a text holds a code that looks like one of the tool's own, or, with `exact`, has its very prefix or pattern. */
export function takesCodeIn({ slots }: KnownTool, codes: { value: string }[], exact = false): boolean {
  const wanted = exact ? /^exact$/ : /^(?:exact|similar)$/;
  const fits = ({ kind, schema }: Slot, value: string): boolean =>
    kind === "identifier" && wanted.test(fitShape(value, schema)?.match ?? "");
  return codes.slice(0, 3).some(({ value }) => slots.some((slot) => fits(slot, value)));
}
