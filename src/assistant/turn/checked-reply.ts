import { createReplyCheck, type ReplyCheck, type ReplyFault } from "../../reply-check/index.js";
import { ownersText, type TurnView } from "../turn-view.js";
import type { Output } from "./output.js";

/** Everything up to the end of the last whole sentence or line. A point after a digit may be part of a number. */
const WHOLE_SENTENCES = /^.*(?:(?:(?<!\d)\.|[!?।。])(?=\s|$)|\S(?=\n))/su;

/** A model's words on their way to the visitor. They pass the reply check, and are taken back if they fail it. */
export class CheckedReply {
  readonly #output: Output;
  readonly #check: ReplyCheck;

  constructor(view: TurnView, output: Output) {
    const { setup, context, conversation, results, passages, route } = view;
    const texts = [
      ownersText(view),
      context.url ?? "",
      ...Object.values(route),
      ...passages.flatMap(({ title, text, url = "" }) => [title, text, url]),
      // Earlier passages are not kept, so the replies that cited them stand in for them.
      ...conversation.flatMap((entry) =>
        entry.role === "assistant" && entry.citations
          ? [entry.content, ...entry.citations.flatMap(({ url }) => url ?? [])]
          : [],
      ),
    ];
    const { visitor, language } = context;
    this.#check = createReplyCheck({
      history: conversation.concat(results),
      texts,
      visitor,
      tools: setup.profiles,
      language,
    });
    this.#output = output;
    output.endParagraph();
  }

  /** Whether none of the reply is shown. */
  get isEmpty(): boolean {
    return !this.#output.paragraph.trim();
  }

  write(piece: string): void {
    this.#show(this.#check.write(piece));
  }

  /** Shows what was held back, or else takes the reply back and gives its fault. A reply that was cut loses its last, broken sentence. */
  end(wasCut: boolean): ReplyFault | undefined {
    this.#show(this.#check.end());
    const { fault } = this.#check;
    if (fault) this.#output.withdraw();
    else if (wasCut) this.#output.withdraw((shown) => WHOLE_SENTENCES.exec(shown)?.[0] ?? "");
    return fault;
  }

  #show(text: string): void {
    if (text) this.#output.stream(text);
  }
}
