import type { FailureCode } from "../protocol/result.js";

type Code = FailureCode | "ungrounded" | "not_approved";

/** A call that was refused or failed. The AI SDK gives `message` to the model; `detail` is for the owner. */
export class ToolCallError extends Error {
  override readonly name = "ToolCallError";
  readonly code: Code;
  readonly #detail: string | undefined;

  constructor({ code, text, detail }: { code: Code; text: string; detail?: string }) {
    super(text);
    this.code = code;
    this.#detail = detail;
  }

  /** A getter, so that it is left out when steps are sent to a browser as JSON. */
  get detail(): string {
    return this.#detail ?? this.message;
  }
}
