import { findEmails, findPhones } from "../extract/contacts.js";
import { type DateContext, type DateSpan, findDates } from "../extract/dates.js";
import { findIdentifiers, type IdentifierSpan } from "../extract/identifiers.js";
import { findLengths } from "../extract/lengths.js";
import { findNumbers, type NumberSpan } from "../extract/numbers.js";
import type { Span } from "../extract/span.js";
import { type Language, languageOf, STOP_WORDS } from "../search/stop-words.js";
import { stem } from "../search/terms.js";
import { type Word, wordsOf } from "../search/words.js";
import { type Acts, actsOf, thingsIn } from "./learned/message.js";
import { CONJUNCTIONS, FILLERS, NEGATORS } from "./vocabulary.js";

export interface Stretch {
  start: number;
  end: number;
}

export interface Token extends Word {
  sentence: number;
  clause: number;
  /** A stop word or a filler. */
  minor: boolean;
  /** Part of an identifier or a contact, and so no word at all. */
  coded: boolean;
  negated: boolean;
}

export interface Code extends Span<string> {
  kind: IdentifierSpan["kind"] | "email" | "phone";
}

/** What is said further on in a long message is not read, which bounds the work that one message can cause. */
const LONGEST = 2000;
const SENTENCE_END = /[!?\n।]|\.\s/;
const CLAUSE_END = /[,;:()–—]|\s-\s/;
/** "I can't come so please cancel" denies only the coming. */
const THEREFORE = /^so (?:please|pls|can|could|just)\b/i;
/** An initial or a title: its full stop ends no sentence. */
const ABBREVIATION = /^(?:\p{Lu}|Dr|Mrs?|Ms|St|Mt)$/u;

export function overlaps(a: Stretch, b: Stretch): boolean {
  return a.start < b.end && b.start < a.end;
}

/** One message, taken apart. Dates cost more than all the rest, so they are read only when a tool wants them. */
export class Reading {
  readonly message: string;
  /** The part of the message that is read. */
  readonly text: string;
  /** The message goes on beyond `text`. */
  readonly cut: boolean;
  /** The folded words, one space apart. */
  readonly plain: string;
  readonly language: Language;
  readonly tokens: Token[];
  readonly codes: Code[];
  readonly context: DateContext;
  readonly #terms = new Map<Language, string[]>();
  #acts?: Acts;
  #things?: Token[];
  #dates?: DateSpan[];
  #numbers?: NumberSpan[];
  #lengths?: Span<number>[];

  constructor(message: string, context: DateContext) {
    this.message = message;
    this.cut = message.length > LONGEST;
    this.text = this.cut ? message.slice(0, Math.max(0, message.lastIndexOf(" ", LONGEST))) : message;
    this.context = context;
    const words = wordsOf(this.text);
    const stated = context.language?.slice(0, 2) ?? "";
    this.language = languageOf(words, Object.hasOwn(STOP_WORDS, stated) ? (stated as Language) : "en");
    this.plain = words.map(({ folded }) => folded).join(" ");
    this.codes = codesIn(this.text);
    this.tokens = tokensOf(this.text, words, this.codes, this.language);
  }

  get acts(): Acts {
    this.#acts ??= actsOf(this);
    return this.#acts;
  }

  get things(): Token[] {
    this.#things ??= thingsIn(this);
    return this.#things;
  }

  get dates(): DateSpan[] {
    this.#dates ??= findDates(this.text, this.context).filter(
      (date) => !this.codes.some((code) => code.start <= date.start && date.end <= code.end && !isDateLike(code, date)),
    );
    return this.#dates;
  }

  /** Numbers that are no part of a code or a date. */
  get numbers(): NumberSpan[] {
    this.#numbers ??= findNumbers(this.text, this.language).filter(
      (number) => !this.codes.some((code) => code.kind !== "digits" && overlaps(code, number)) && !this.inDate(number),
    );
    return this.#numbers;
  }

  /** Lengths of time, in minutes. */
  get lengths(): Span<number>[] {
    this.#lengths ??= findLengths(this.text, this.numbers);
    return this.#lengths;
  }

  inDate(stretch: Stretch): boolean {
    return this.dates.some((date) => overlaps(date, stretch));
  }

  isCapitalised(token: Token | undefined): boolean {
    return token !== undefined && /^\p{Lu}/u.test(this.text.charAt(token.start));
  }

  /** Each token's stem, as a tool written in that language would have it. */
  terms(language: Language): string[] {
    const terms = this.#terms.get(language) ?? this.tokens.map(({ folded }) => stem(folded, language));
    this.#terms.set(language, terms);
    return terms;
  }

  /** The words that lead up to a stretch in its sentence, nearest first. */
  before({ start }: Stretch, count: number): Token[] {
    const at = this.#firstWhere(({ end }) => end > start);
    const sentence = this.tokens[at]?.sentence;
    return this.tokens
      .slice(Math.max(0, at - count), Math.max(0, at))
      .filter((token) => token.sentence === sentence)
      .reverse();
  }

  /** The words of the clause in which a stretch begins. */
  clauseOf({ start }: Stretch): Token[] {
    const own = this.tokens[this.#firstWhere(({ end }) => end > start)]?.clause ?? -1;
    return this.tokens.slice(
      this.#firstWhere(({ clause }) => clause >= own),
      this.#firstWhere(({ clause }) => clause > own),
    );
  }

  /** The words that follow a stretch in its clause. */
  after({ end }: Stretch, count: number): Token[] {
    const at = this.#firstWhere(({ start }) => start >= end) - 1;
    const clause = this.tokens[at]?.clause;
    return this.tokens.slice(at + 1, at + 1 + count).filter((token) => token.clause === clause);
  }

  /** A binary search, for a test that is true from some token on. Gives the number of tokens if it never is. */
  #firstWhere(test: (token: Token) => boolean): number {
    let [low, high] = [0, this.tokens.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (test(this.tokens[middle] as Token)) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

function isDateLike(code: Code, date: DateSpan): boolean {
  return code.text === date.text && /^\d{4}[./]\d\d?[./]\d\d?$/.test(code.text);
}

function codesIn(text: string): Code[] {
  const contacts: Code[] = [
    ...findEmails(text).map((span) => ({ ...span, kind: "email" as const })),
    ...findPhones(text).map((span) => ({ ...span, kind: "phone" as const })),
  ];
  const identifiers = findIdentifiers(text).filter((span) => !contacts.some((contact) => overlaps(contact, span)));
  return [...contacts, ...identifiers];
}

function tokensOf(text: string, words: Word[], codes: Code[], language: Language): Token[] {
  let sentence = 0;
  let clause = 0;
  const negatedFrom = new Map<number, number>();
  const tokens = words.map(({ folded, start, end }, i): Token => {
    const previous = words[i - 1];
    const gap = text.slice(previous?.end ?? start, start);
    if (previous && gap !== " " && SENTENCE_END.test(gap)) {
      const isNumber =
        /^n[or]$/.test(previous.folded) &&
        /\d/.test(
          text
            .slice(start, start + 8)
            .split(" ", 1)
            .join(),
        );
      const abbreviated = gap === ". " && (isNumber || ABBREVIATION.test(text.slice(previous.start, previous.end)));
      if (!abbreviated) [sentence, clause] = [sentence + 1, clause + 1];
    } else if (CLAUSE_END.test(gap) || CONJUNCTIONS.has(folded) || THEREFORE.test(text.slice(start, start + 12)))
      clause++;
    const coded = codes.some((code) => code.start <= start && start < code.end);
    // Portuguese "no" is "in the", and "order no. 5" denies nothing.
    const denies =
      NEGATORS.has(folded) && !(folded === "no" && (language === "pt" || /^\.? ?\d{3}/.test(text.slice(end, end + 5))));
    if (denies && !coded && !negatedFrom.has(clause)) negatedFrom.set(clause, start);
    const minor = STOP_WORDS[language].has(folded) || FILLERS.has(folded);
    return { folded, start, end, sentence, clause, minor, coded, negated: false };
  });
  for (const token of tokens) {
    const from = negatedFrom.get(token.clause);
    // English denies what follows. The other languages may put the denial last: "storniere das nicht".
    token.negated = from !== undefined && (language !== "en" || token.start >= from);
  }
  return tokens;
}
