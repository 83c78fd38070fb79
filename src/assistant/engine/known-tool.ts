import { fitShape } from "../../extract/shape.js";
import { type Language, languageOf } from "../../search/stop-words.js";
import { stem, termsOf } from "../../search/terms.js";
import { spellOut, wordsOf } from "../../search/words.js";
import type { ToolProfile } from "../../tool/profile.js";
import { type Slot, slotsOf } from "./slot.js";
import { ACTIONS, type Action } from "./vocabulary.js";

/** What the engine makes of a tool's wording. Terms are stems in the tool's language. */
export interface KnownTool {
  name: string;
  language: Language;
  /** It does something, by its effect or by its verb, where other tools look something up. */
  acts: boolean;
  writes: boolean;
  actions: Set<Action>;
  /** For a tool that acts, the verbs that open its name and description. */
  verbs: Set<string>;
  /** The nouns of its name. */
  subject: Set<string>;
  /** Its name and description. */
  terms: Set<string>;
  exampleTerms: Set<string>;
  parameterTerms: Set<string>;
  slots: Slot[];
}

const actionsByStem = new Map<Language, Map<string, Action>>();

export function actionOfTerm(term: string, language: Language): Action | undefined {
  const actions =
    actionsByStem.get(language) ??
    new Map(
      Object.entries(ACTIONS).flatMap(([action, verbs]) =>
        [...verbs].map((verb) => [stem(verb, language), action as Action]),
      ),
    );
  actionsByStem.set(language, actions);
  return actions.get(term);
}

export function learn({ name, displayName, description, examples, parameters, effect }: ToolProfile): KnownTool {
  const language = languageOf(wordsOf(description));
  const read = (text: string): string[] => termsOf(text, language).filter((term) => !/^\d+$/.test(term));
  const actionOf = (term: string): Action | undefined => actionOfTerm(term, language);
  const named = read(spellOut(name));
  const described = read(description);
  const opening = described[0] ?? "";
  // The first action word of a name is its verb, and a later one a noun: `cancel_order`.
  const verb = named.find(actionOf) ?? "";
  const looks = actionOf(opening) === "look" || actionOf(verb) === "look";
  const writes = effect === "write";
  const acts =
    writes || (!looks && actionOf(verb) !== undefined && (verb === named[0] || actionOf(opening) !== undefined));
  const verbs = new Set(
    acts ? [actionOf(named[0] ?? "") || !actionOf(opening) ? (named[0] ?? "") : opening, opening] : [],
  );
  if (acts && (actionOf(verb) === actionOf(opening) || !actionOf(opening))) verbs.add(verb);
  return {
    name,
    language,
    acts,
    writes,
    actions: new Set(acts ? [...verbs].flatMap((term) => actionOf(term) ?? []) : ["look"]),
    verbs,
    subject: new Set(named.filter((term) => actionOf(term) !== "look" && !(verbs.has(term) && actionOf(term)))),
    terms: new Set([...named, ...read(displayName), ...described]),
    exampleTerms: new Set(examples.flatMap(read)),
    parameterTerms: new Set(
      Object.entries(parameters.properties).flatMap(([key, schema]) =>
        read(`${spellOut(key)} ${schema.description ?? ""}`),
      ),
    ),
    slots: slotsOf(parameters.properties, parameters.required, language),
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

/** Whether a text holds a code that looks like one of the tool's own. */
export function takesCodeIn({ slots }: KnownTool, codes: { value: string }[]): boolean {
  const fits = ({ kind, schema }: Slot, value: string): boolean =>
    kind === "identifier" && /^(?:exact|similar)$/.test(fitShape(value, schema)?.match ?? "");
  return codes.slice(0, 3).some(({ value }) => slots.some((slot) => fits(slot, value)));
}
