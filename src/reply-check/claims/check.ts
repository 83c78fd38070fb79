import type { Language } from "../../search/stop-words.js";
import type { ReplyFacts, ReplyFault } from "../facts.js";
import { isVague } from "./actions.js";
import { Burden } from "./burden.js";
import { findClaims } from "./find.js";
import { grammarOf, languageIn, tokensOf } from "./grammar.js";
import { judge } from "./judge.js";
import { readStory, type Story } from "./story.js";

const SENTENCE_END = /[.!?।。！？…][\s"'”»*_)]{0,5}$|\n$/;
const ABBREVIATION =
  /^\(?(?:\p{L}\.|(?:\p{L}\.){2,3}|(?:No|Nr|nr|Dr|Dra|Mrs?|Ms|Sra?|St|Rs|ca|approx|inkl|bzw|вул|грн)\.) $/u;
const ORDINAL = /^\W{0,2}\d\d?\.(?:\d\d?\.)? $/;
/** Longer text with no full stop is judged in parts, which keeps the cost linear. */
const LONGEST_SENTENCE = 600;
/** How many of the last words are read to tell the language, and to see a claim begin. */
const WINDOW = 24;
/** A shorter reply is taken to be in the visitor's language. */
const FEWEST_WORDS = 4;
/** The language is told at each of this many first words, then once in as many, and at the end of each sentence. */
const LANGUAGE_STEP = 8;

/** Checks each sentence in a stream of words for a claim of a change that was not made. */
export class ClaimCheck {
  readonly #facts: ReplyFacts;
  #known?: Story;
  #sentence = "";
  #tokens: string[] = [];
  /** The reply's last words, across sentences. */
  #recent: string[] = [];
  #wordCount = 0;
  #toldLanguage?: Language;
  /** Set while the reply has yet to show that a change that is due was not made. */
  #burden?: Burden;
  #holdsSentence = false;

  constructor(facts: ReplyFacts) {
    this.#facts = facts;
  }

  get #story(): Story {
    if (this.#known) return this.#known;
    this.#known = readStory(this.#facts);
    if (this.#known.due) this.#burden = new Burden(this.#known);
    return this.#known;
  }

  get isHolding(): boolean {
    return this.#holdsSentence || this.#burden !== undefined;
  }

  get #language(): Language {
    this.#toldLanguage ??= languageIn(this.#recent, this.#story.language, FEWEST_WORDS);
    return this.#toldLanguage;
  }

  add(word: string, isLast: boolean): ReplyFault | undefined {
    const isFirst = this.#recent.length === 0;
    const tokens = tokensOf(word.slice(0, LONGEST_SENTENCE));
    this.#sentence += word;
    for (const token of tokens) {
      if (this.#tokens.push(token) > WINDOW) this.#tokens.shift();
      if (this.#recent.push(token) > WINDOW) this.#recent.shift();
    }
    if (++this.#wordCount < LANGUAGE_STEP || this.#wordCount % LANGUAGE_STEP === 0) this.#toldLanguage = undefined;
    if (isLast) return this.#end();
    if (this.#endsSentence(word)) return this.#judge();
    // While a change is asked for, any sentence may be a claim. Otherwise, only one in which a claim's verb has come.
    if (tokens.length > 0) this.#holdsSentence ||= (!isFirst && this.#story.isChangeAsked) || this.#mayClaim();
    return undefined;
  }

  #end(): ReplyFault | undefined {
    const fault = this.#judge() ?? faultOf(this.#burden?.assurance);
    this.#burden = undefined;
    return fault;
  }

  #endsSentence(word: string): boolean {
    if (this.#sentence.length > LONGEST_SENTENCE) return true;
    if (!SENTENCE_END.test(word) || ABBREVIATION.test(word)) return false;
    // "1." numbers a list's item, and in German a day.
    return !(ORDINAL.test(word) && (this.#tokens.length === 1 || this.#language === "de"));
  }

  #mayClaim(): boolean {
    const grammar = grammarOf(this.#language);
    return grammar.hasForm(grammar.clausesOf(this.#tokens).at(-1) ?? "");
  }

  #judge(): ReplyFault | undefined {
    const text = this.#sentence.slice(0, 2 * LONGEST_SENTENCE).trim();
    this.#sentence = "";
    this.#tokens = [];
    this.#holdsSentence = false;
    this.#toldLanguage = undefined;
    if (text === "") return undefined;
    const grammar = grammarOf(this.#language);
    const claims = findClaims(text, grammar).map((claim) => ({ ...claim, verdict: judge(claim, text, this.#story) }));
    if (claims.some(({ verdict }) => verdict === "false")) return faultOf(text);
    if (this.#burden?.isMetBy(text, claims, grammar)) this.#burden = undefined;
    return undefined;
  }
}

/**
 * A label is the visitor's answer, in which "I ordered the wrong size" claims nothing. It is at fault only when it
 * states that a change which they are waiting for has been made.
 */
export function claimInLabels(facts: ReplyFacts, labels: string[]): ReplyFault | undefined {
  const story = readStory(facts);
  const isFalse = (label: string): boolean =>
    findClaims(label, grammarOf(languageIn(tokensOf(label), story.language, FEWEST_WORDS))).some((claim) => {
      const isAwaited = !isVague(claim.action) && story.open.includes(claim.action);
      return isAwaited && claim.form !== "bare" && judge(claim, label, story) === "false";
    });
  return faultOf(labels.map((label) => label.slice(0, LONGEST_SENTENCE)).find(isFalse));
}

function faultOf(claim: string | undefined): ReplyFault | undefined {
  return claim ? { kind: "claim", text: claim } : undefined;
}
