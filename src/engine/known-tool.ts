import { fitShape } from "../extract/shape.js";
import type { Language } from "../search/stop-words.js";
import { stem } from "../search/terms.js";
import type { ToolProfile } from "../tool/profile.js";
import type { Slot } from "./slot.js";
import { ACTION_OF, type Action } from "./vocabulary.js";

/** What the engine makes of a tool's wording. Terms are stems in the tool's language. */
export interface KnownTool {
  name: string;
  profile: ToolProfile;
  /**
   * A `ticket` is a write that takes any request in words. A `detail` tells more of something that a search finds,
   * `own` reads the visitor's own records, and `code` looks up a code for anyone.
   */
  readonly kind: "write" | "ticket" | "search" | "detail" | "own" | "code" | "open";
  language: Language;
  /** It does something, by its effect or by its verb, where other tools look something up. */
  acts: boolean;
  writes: boolean;
  /** It takes a search query. */
  searches: boolean;
  tellsPrices: boolean;
  actions: Set<Action>;
  /** For a tool that acts, the verbs that open its name and description. */
  verbs: Set<string>;
  /** The nouns of its name. */
  subject: Set<string>;
  /** Its name and description. */
  terms: Set<string>;
  exampleTerms: Set<string>;
  examples: Set<string>[];
  parameterTerms: Set<string>;
  /** The members of its enums. */
  memberTerms: Set<string>;
  slots: Slot[];
  sourcesOf(slot: Slot): Source[];
  /** The slot of another tool that takes the same records as one of this tool's. */
  sharedSlot(slot: Slot, other: string): Slot | undefined;
  /** Whether it can go on with the record that another tool was just used for. */
  follows(other: KnownTool): boolean;
  /** It shows a record as a whole: `get_order`, and not `get_order_invoice`. */
  isPlainLookup(): boolean;
}

/** A listing or a search from which a value can be picked. */
export interface Source {
  tool: KnownTool;
  /** Where the value is in its data, if the owner has said so. */
  path?: string[];
  /** It is known to list this kind of record, so its plain `id` will do. Otherwise a field's name or shape must fit. */
  loose: boolean;
}

/** All of a business's tools. */
export interface Toolset {
  named(name: string): KnownTool | undefined;
  /** The reads that need no identifier, or that are tied to the visitor. */
  listings(): KnownTool[];
}

const actionsByStem = new Map<Language, Map<string, Action>>();

export function actionOfTerm(term: string, language: Language): Action | undefined {
  const actions =
    actionsByStem.get(language) ?? new Map([...ACTION_OF].map(([verb, action]) => [stem(verb, language), action]));
  actionsByStem.set(language, actions);
  return actions.get(term);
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
