import { type Language, languageOf, STOP_WORDS } from "../../search/stop-words.js";
import { fold } from "../../search/words.js";
import { ACTIONS, type Action, isVague } from "./actions.js";
import type { Form, LanguageRules } from "./language.js";
import { de } from "./languages/de.js";
import { en } from "./languages/en.js";
import { es } from "./languages/es.js";
import { fr } from "./languages/fr.js";
import { hi } from "./languages/hi.js";
import { pt } from "./languages/pt.js";
import { uk } from "./languages/uk.js";

export type ListName = Exclude<keyof LanguageRules, "actions" | "affixes" | "forms" | "goal" | "adverbs">;

const RULES: Record<Language, LanguageRules> = { en, de, es, fr, pt, uk, hi };
/** A word, or a mark that ends a clause. */
const TOKEN =
  /[\p{L}\p{M}\p{N}]+(?:(?:[-_]|(?<=\d)[.,:/](?=\d)|(?<=\p{sc=Cyrl})['’ʼ])[\p{L}\p{M}\p{N}]+)*|[,;:!¡¿—–|✅✔✓]|(?<!\S)-(?!\S)/gu;
const LONGEST_WORD = 40;

/** A language's rules as regular expressions. Each is compiled when it is first used. */
export class Grammar {
  readonly forms: { form: Form; pattern: RegExp }[];
  readonly #rules: LanguageRules;
  readonly #actions: RegExp;
  readonly #goal: RegExp;
  readonly #anyForm: RegExp;
  readonly #lists = new Map<ListName, RegExp>();

  constructor(rules: LanguageRules) {
    const { actions, affixes, forms } = rules;
    this.#rules = rules;
    const stems = ACTIONS.map((action) => `(${anyOf(actions[action])})`).join("|");
    this.#actions = new RegExp(`^${anyOf(affixes[0])}??(?:${stems})${anyOf(affixes[1])}?$`);
    const source = (pattern: string): string =>
      withoutGroups(pattern)
        .replace(/(?<!\(\?)<(.*?)>/g, "($1)")
        .replaceAll("~ ", "(?:\\S+ ){0,12}?")
        .replaceAll("A ", `(?:${anyOf(`${rules.adverbs} ${rules.fresh} ${rules.earlier}`)} )*`)
        .replaceAll("P", anyOf(rules.participle));
    this.#goal = new RegExp(`(?<![^ ])${source(rules.goal)}(?![^ ])`, "g");
    this.forms = Object.entries(forms).flatMap(([form, patterns]) =>
      patterns.map((pattern) => ({
        form: form as Form,
        pattern: new RegExp(`(?<![^ ])${source(pattern)}(?![^ ])`, "g"),
      })),
    );
    const allForms = Object.values(forms).flat().map(source).join("|");
    this.#anyForm = new RegExp(`(?:^| )(?:${withoutGroups(allForms)})(?![^ ])`);
  }

  /** Whether a clause has any of the forms. It runs for every word of a reply, so it is one search. */
  hasForm(clause: string): boolean {
    return this.#anyForm.test(clause);
  }

  /** Whether `text` holds a word or phrase of a list. */
  has(list: ListName, text: string): boolean {
    return text.search(this.#list(list)) >= 0;
  }

  /** "Anything else?" offers no change, and leaves none open. */
  offersOnlyHelp(text: string): boolean {
    return this.has("more", text) && !this.has("yes", text) && this.actionsIn(text).every(isVague);
  }

  without(list: ListName, text: string): string {
    return text.replace(this.#list(list), ",");
  }

  /** The clauses of a sentence's tokens. */
  clausesOf(tokens: string[]): string[] {
    const clauses = this.without("joiners", tokens.join(" ")).split(/(?<![^ ]),(?![^ ])/);
    return clauses.map((clause) => clause.trim()).filter(Boolean);
  }

  actionOf(word: string): Action | undefined {
    const found = this.#actions.exec(word);
    if (!found || this.has("records", word)) return undefined;
    return ACTIONS.find((_, index) => found[index + 1] !== undefined);
  }

  actionsIn(text: string): Action[] {
    return text.split(" ").flatMap((word) => this.actionOf(word) ?? []);
  }

  goalsIn(text: string): string[] {
    return Array.from(text.matchAll(this.#goal), ([, goal = ""]) => goal);
  }

  #list(name: ListName): RegExp {
    const pattern = this.#lists.get(name) ?? new RegExp(`(?<![^ ])${anyOf(this.#rules[name])}(?![^ ])`, "g");
    this.#lists.set(name, pattern);
    return pattern;
  }
}

const grammars = new Map<Language, Grammar>();

export function grammarOf(language: Language): Grammar {
  const grammar = grammars.get(language) ?? new Grammar(RULES[language]);
  grammars.set(language, grammar);
  return grammar;
}

/** A text's words in lower case, with a comma for each mark that ends a clause. */
export function tokensOf(text: string): string[] {
  const tokens = text.normalize("NFC").toLowerCase().match(TOKEN) ?? [];
  return tokens.map((token) => (/^[\p{L}\p{N}]/u.test(token) ? token.slice(0, LONGEST_WORD) : ","));
}

/** The language of some tokens. `likely` takes those that show none, and fewer than `fewest` in Latin letters. */
export function languageIn(tokens: string[], likely: string, fewest = 0): Language {
  const text = tokens.join("");
  if (/[\u0900-\u097f]/.test(text)) return "hi";
  if (/[\u0400-\u04ff]/.test(text)) return "uk";
  const base = /^(?:hi|uk)/.test(likely) && /[a-z]{4}/.test(text) ? "en" : likely.slice(0, 2);
  const words = tokens.length < fewest ? [] : tokens.map((token) => ({ folded: fold(token) }));
  return languageOf(words, base in STOP_WORDS ? (base as Language) : "en");
}

function anyOf(list: string): string {
  const entries = list.normalize("NFC").trim().split(/\s+/).join("|");
  return `(?:${withoutGroups(entries).replaceAll("_", " ").replaceAll("*", "[^ ]*")})`;
}

function withoutGroups(pattern: string): string {
  return pattern.normalize("NFC").replace(/\((?!\?)/g, "(?:");
}
