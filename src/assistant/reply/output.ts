import type { Trace } from "../../protocol/trace.js";
import type { TurnEvent } from "../../protocol/turn-event.js";

/** What the visitor gets from a turn, as it happens. */
export class Output {
  text = "";
  /** Said before any further words, so that no reply can pass over a failed call. */
  readonly owed = new Set<string>();
  readonly #trace: Trace;
  readonly #startedAt = performance.now();
  readonly #listener: ((event: TurnEvent) => unknown) | undefined;
  #inParagraph = false;

  constructor(trace: Trace, listener?: (event: TurnEvent) => unknown) {
    this.#trace = trace;
    this.#listener = listener;
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  /** A listener that throws must not cost the caller the turn, which may hold the result of a write. */
  emit(event: TurnEvent): void {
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
  say(paragraph: string): void {
    this.endParagraph();
    this.stream(paragraph);
    this.endParagraph();
  }

  /** More of the current paragraph. */
  stream(piece: string): void {
    let text = piece;
    if (!this.#inParagraph) {
      text = [...this.owed, piece.trimStart()].filter(Boolean).join("\n\n");
      if (!text) return;
      this.owed.clear();
      this.#inParagraph = true;
      if (this.text) text = `\n\n${text}`;
      else this.#trace.timings.firstTextMs = this.elapsedMs;
    }
    this.text += text;
    this.emit({ type: "text", text });
  }

  endParagraph(): void {
    this.#inParagraph = false;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
