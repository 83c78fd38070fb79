import {
  createReplyCheck,
  faultInLabels,
  type ReplyCheck,
  type ReplyFacts,
  type ReplyFault,
} from "../../reply-check/index.js";
import { labelsOf } from "../choices.js";
import { ownersText, type TurnView } from "../turn-view.js";
import { inline } from "../wording/inline.js";
import type { TurnLog } from "./log.js";
import type { Output } from "./output.js";

/** Everything up to the end of the last whole sentence or line. A point after a digit may be part of a number. */
const WHOLE_SENTENCES = /^.*(?:(?:(?<!\d)\.|[!?।。])(?=\s|$)|\S(?=\n))/su;

/** A model's words on their way to the visitor. They pass the reply check, and are taken back if they fail it. */
export class CheckedReply {
  readonly #output: Output;
  readonly #facts: ReplyFacts;
  readonly #check: ReplyCheck;
  /** The rules' messages that the visitor has heard in this turn. */
  readonly #refusals: string[];
  #hasRepeated = false;

  constructor(view: TurnView, { output, calls }: TurnLog) {
    const { setup, context, conversation, results, passages, route } = view;
    const texts = [
      ownersText(view),
      context.url ?? "",
      ...Object.values(route),
      ...passages.flatMap(({ title, text, url = "" }) => [title, text, url]),
      // Earlier passages are not kept, so the replies that cited them stand in for them.
      ...conversation.flatMap((entry) =>
        entry.role === "assistant" && entry.citations
          ? [entry.content, ...labelsOf(entry), ...entry.citations.flatMap(({ url }) => url ?? [])]
          : [],
      ),
      // No model has a hand in an approval's details, or in the report of the team's decision with its note.
      ...conversation.flatMap((entry) => {
        if (entry.role !== "assistant") return [];
        return entry.unprompted ? entry.content : (entry.approval?.terms?.details.map(({ value }) => value) ?? []);
      }),
    ];
    const { visitor, language } = context;
    this.#facts = { history: conversation.concat(results), texts, visitor, tools: setup.profiles, language };
    this.#check = createReplyCheck(this.#facts);
    this.#refusals = calls.flatMap(({ result }) =>
      !result.ok && result.code === "refused_by_rule" && result.reason ? inline(result.reason) : [],
    );
    this.#output = output;
    output.endParagraph();
  }

  /** Whether none of the reply is shown. */
  get isEmpty(): boolean {
    return !this.#output.paragraph.trim();
  }

  /** Whether a rule's message was taken out of it. */
  get hasRepeated(): boolean {
    return this.#hasRepeated;
  }

  write(piece: string): void {
    this.#show(this.#check.write(piece));
  }

  /** Shows what was held back, or else takes the reply back and gives its fault. A reply that was cut loses its last, broken sentence. */
  end(wasCut: boolean, labels: string[]): ReplyFault | undefined {
    this.#show(this.#check.end());
    const fault = this.#check.fault ?? faultInLabels(this.#facts, this.#output.paragraph, labels);
    if (fault) this.#output.withdraw();
    else if (wasCut) this.#output.withdraw((shown) => WHOLE_SENTENCES.exec(shown)?.[0] ?? "");
    this.#dropRepeats();
    return fault;
  }

  /** Takes out a rule's message that stands as a sentence of its own, since code has just said it. */
  #dropRepeats(): void {
    for (const message of this.#refusals) {
      const [before = "", ...after] = this.#output.paragraph.split(message);
      if (after.length === 0 || !/(?:^|[.!?।。\n])\s*$/.test(before) || !/^(?:\s|$)/.test(after[0] ?? "")) continue;
      this.#hasRepeated = true;
      this.#output.withdraw();
      this.#show((before + after.join(message).trimStart()).trim());
    }
  }

  #show(text: string): void {
    if (text) this.#output.stream(text);
  }
}
