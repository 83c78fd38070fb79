import type { CallResult } from "../../protocol/result.js";
import type { Trace } from "../../protocol/trace.js";
import type { TurnEvent } from "../../protocol/turn-event.js";
import { textAfter } from "../../protocol/turn-text.js";

/** What the visitor gets from a turn, as it happens. */
export class Output {
  text = "";
  readonly events: TurnEvent[] = [];
  /** A line for each failed call. They are said before any further words, so that no reply can pass over one. */
  readonly owed = new Map<CallResult, string>();
  readonly #trace: Trace;
  readonly #startedAt = performance.now();
  readonly #listener: ((event: TurnEvent) => unknown) | undefined;
  /** What has been streamed of the open paragraph, with the break before it. */
  #paragraph = "";

  constructor(trace: Trace, listener?: (event: TurnEvent) => unknown) {
    this.#trace = trace;
    this.#listener = listener;
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  get paragraph(): string {
    return this.#paragraph;
  }

  /** A listener that throws must not cost the caller the turn, which may hold the result of a write. */
  emit(event: TurnEvent): void {
    this.events.push(event);
    if (event.type === "text" || event.type === "text_withdrawn") this.text = textAfter(this.text, event);
    if (event.type === "text") this.#trace.timings.firstTextMs ??= this.elapsedMs;
    try {
      const returned = this.#listener?.(event);
      if (returned instanceof Promise) returned.catch((error) => this.report("onEvent", error));
    } catch (error) {
      this.report("onEvent", error);
    }
  }

  report(where: string, error: unknown): void {
    const problem = `${where}: ${messageOf(error)}`;
    if (!this.#trace.problems.includes(problem)) this.#trace.problems.push(problem);
  }

  /** A paragraph of its own. */
  say(paragraph: string, repeatsCard = false): void {
    this.endParagraph();
    const text = this.#open(paragraph);
    if (text) this.emit({ type: "text", text, ...(repeatsCard && { repeatsCard }) });
  }

  /** The same, unless the reply has it already. */
  sayOnce(paragraph: string): void {
    if (!this.text.includes(paragraph)) this.say(paragraph);
  }

  /** More of the current paragraph. */
  stream(piece: string): void {
    const text = this.#paragraph ? piece : this.#open(piece);
    if (!text) return;
    this.#paragraph += text;
    this.emit({ type: "text", text });
  }

  /** Takes back the open paragraph, or the part of it that `keep` does not give back. */
  withdraw(keep: (paragraph: string) => string = () => ""): void {
    const kept = keep(this.#paragraph);
    const length = this.#paragraph.length - kept.length;
    this.#paragraph = kept;
    if (length > 0) this.emit({ type: "text_withdrawn", length });
  }

  /** Says what is owed, and gives the first words of a paragraph with the break before them. */
  #open(words: string): string {
    const spaced = (text: string): string => (this.text && text ? `\n\n${text}` : text);
    for (const line of new Set(this.owed.values())) this.emit({ type: "text", text: spaced(line) });
    this.owed.clear();
    return spaced(words.trimStart());
  }

  endParagraph(): void {
    this.#paragraph = "";
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
