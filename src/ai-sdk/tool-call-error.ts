import { needsTeamText } from "../assistant/approvals/team.js";
import type { FailureCode } from "../protocol/result.js";

type Code = FailureCode | "ungrounded" | "not_approved";

/** A call that was refused or failed. The AI SDK gives `message` to the model; `detail` is for the owner. */
export class ToolCallError extends Error {
  override readonly name = "ToolCallError";
  readonly code: Code;
  /** A rule's message, or the API's own reason for refusing. A visitor may read it. */
  readonly reason?: string;
  readonly #detail: string | undefined;

  constructor({ code, text, reason, detail }: { code: Code; text: string; reason?: string; detail?: string }) {
    super(code === "needs_team" ? needsTeamText(text, reason) : text);
    this.reason = reason;
    this.code = code;
    this.#detail = detail;
  }

  /** A getter, so that it is left out when steps are sent to a browser as JSON. */
  get detail(): string {
    return this.#detail ?? this.message;
  }
}
