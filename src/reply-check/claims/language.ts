import type { ACTIONS } from "./actions.js";

/**
 * How a sentence says that something is done.
 * - `own`: "I have cancelled it".
 * - `done`: "It has been cancelled".
 * - `state`: "It is cancelled", which may also describe a record.
 * - `rule`: "The fee is waived", which may also be a general rule.
 * - `bare`: "Order cancelled".
 * - `closing`: "All set", which has no verb of its own.
 * - `coming`: "It is on its way", which is a claim only of a refund or the like.
 * - `value`: "It is now on Friday", which is a claim only if the visitor asked for Friday.
 */
export type Form = "own" | "done" | "state" | "rule" | "bare" | "closing" | "coming" | "value";

/**
 * What the claim check knows of a language. Text is matched in lower case, with one space between words, and with an
 * apostrophe as a space: "I've" is `i ve`.
 *
 * A list holds regular expressions with white space between them. `_` is the space inside a phrase, and `*` is any
 * ending.
 */
export interface LanguageRules {
  /** The stems of each action's verbs and nouns. The first action that fits a word wins. */
  actions: Record<(typeof ACTIONS)[number], string>;
  /** What may stand before and after a stem. */
  affixes: [string, string];
  /** A list of the forms of a past participle. */
  participle: string;
  /**
   * Patterns of a clause. `<…>` is the verb, `P` is a participle, `~` is a few words of any kind, and `A` is a few of
   * `adverbs` and `fresh`.
   */
  forms: Partial<Record<Form, string[]>>;
  /** A pattern in which `<…>` is the new value that a request asks for. */
  goal: string;
  adverbs: string;
  /** Nouns for a record, which look like an action: "booking". */
  records: string;
  /** Verbs that change nothing: "found", "checked". */
  harmless: string;
  /** Words that show that a clause is about the reply itself: "below", "mistake". */
  talk: string;
  negation: string;
  /** Words after which a clause asserts nothing: conditions, wishes and reported speech. */
  unreal: string;
  /** Words that start a new clause with no comma. */
  joiners: string;
  /** Words that say that a change is new: "now", "successfully". */
  fresh: string;
  /** Words that say that it is old: "already", "yesterday". */
  earlier: string;
  /** Words of a general rule: "usually". */
  habitual: string;
  /** In a visitor's message: words that ask for something, ask about something, agree, and close the subject. */
  wish: string;
  inquiry: string;
  yes: string;
  thanks: string;
  /** With a word of wishing and a record, these ask for a booking: "I need another appointment". */
  another: string;
  /** How an assistant offers more help: "anything else". */
  more: string;
  /** In a reply: words that leave a change open, because they ask, refuse, offer or explain. */
  unsettled: string;
  /** Words that reassure: "Sure", "No problem". */
  assures: string;
  you: string;
  /** Negations that tell of a change's effect, and refuse nothing: "You won't be billed". */
  ceased: string;
  /** In a visitor's message: words that take a request back. */
  declines: string;
  /** Verbs that offer a lookup: "Shall I check?" */
  looking: string;
  /** Words that ask for leave, to which "Sure" promises nothing: "Can I…?" */
  mayI: string;
  /** Words that make the next one a noun: "the return". */
  determiners: string;
  both: string;
}
