import type { ReplyFacts, ReplyFault } from "../facts.js";
import { findMentions, isExample, mayMention } from "./find.js";
import { exampleSources, replySources, type Sources } from "./sources.js";

/** How much of the text before a value is read for its label, such as "order number". */
const CONTEXT = 80;

/** Checks that each link, email address, phone number and identifier in a stream of words has a source. */
export class MentionCheck {
  readonly #facts: ReplyFacts;
  #sources?: Sources;
  #examples?: Sources;
  #before = "";
  /** Neighbouring words that may hold a value. They are read together, because a phone number has spaces. */
  #run = "";

  constructor(facts: ReplyFacts) {
    this.#facts = facts;
  }

  get isHolding(): boolean {
    return this.#run !== "";
  }

  add(word: string, isLast: boolean): ReplyFault | undefined {
    const joins = mayMention(word, this.isHolding);
    if (joins) this.#run += word;
    if (joins && !isLast && !word.endsWith("\n")) return undefined;
    const after = joins ? "" : word;
    const fault = this.isHolding ? this.#check(after) : undefined;
    this.#before = (this.#before + this.#run + after).slice(-CONTEXT);
    this.#run = "";
    return fault;
  }

  #check(after: string): ReplyFault | undefined {
    for (const mention of findMentions(this.#run, this.#before, after)) {
      this.#sources ??= replySources(this.#facts);
      if ((mention.isDoubtful && !this.#sources.hasNearly(mention.text)) || this.#sources.has(mention)) continue;
      this.#examples ??= exampleSources(this.#facts);
      if (!isExample(mention) || !this.#examples.has(mention)) return { kind: mention.kind, text: mention.text };
    }
    return undefined;
  }
}
