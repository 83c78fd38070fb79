import type { Outgoing, Part } from "../adapter.js";
import type { InboundMessage } from "../events.js";

export interface PartWithButtons extends Part {
  buttons?: { id: string; title: string }[];
}

/** The buttons go under the last piece, so that nobody can approve what they have not been sent. */
export function withButtons(pieces: string[], approval: Outgoing["approval"]): PartWithButtons[] {
  const buttons =
    approval && (["yes", "no"] as const).map((key) => ({ id: `${key}:${approval.id}`, title: approval[key] }));
  return pieces.map((text, index) => ({ text, buttons: index === pieces.length - 1 ? buttons : undefined }));
}

/** A button that is not ours says what is written on it. */
export function pressed(id = "", title?: string): Pick<InboundMessage, "confirm" | "text" | "quotes"> {
  const [, answer, approval] = /^(yes|no):([\w-]{1,64})$/.exec(id) ?? [];
  return approval ? { confirm: { id: approval, approved: answer === "yes" } } : { text: title, quotes: null };
}
