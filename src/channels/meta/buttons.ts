import type { Outgoing, Part } from "../adapter.js";
import type { InboundMessage } from "../events.js";
import { splitText } from "../split.js";

/** The same on WhatsApp and Instagram. */
export const LONGEST_TITLE = 20;

/** No approval's id begins with this, so no label can pose as one. */
const CHOICE = "choice:";

export type Button = { id: string; title: string; description?: string };

export interface PartWithButtons extends Part {
  buttons?: Button[];
  /** The buttons are the rows of a list, which a button with these words opens. */
  list?: string;
}

/** The buttons go under the last piece, so that nobody can approve what they have not been sent. */
export function withButtons(pieces: string[], under: Omit<PartWithButtons, "text">): PartWithButtons[] {
  return pieces.map((text, index) => ({ text, ...(index === pieces.length - 1 && under) }));
}

export function approvalButtons({ approval }: Outgoing): Button[] | undefined {
  return approval && (["yes", "no"] as const).map((key) => ({ id: `${key}:${approval.id}`, title: approval[key] }));
}

/** Its id holds the whole label, since its title may be cut. */
export function choiceButton(label: string, title = label, most = LONGEST_TITLE): Button {
  return { id: CHOICE + label, title: title.length > most ? `${splitText(title, most - 1)[0]}…` : title };
}

/** A button that is not ours says what is written on it. Only an approval's own button approves. */
export function pressed(id = "", title?: string): Pick<InboundMessage, "confirm" | "text" | "quotes"> {
  const [, answer, approval] = /^(yes|no):([\w-]{1,64})$/.exec(id) ?? [];
  if (approval) return { confirm: { id: approval, approved: answer === "yes" } };
  return { text: id.startsWith(CHOICE) ? id.slice(CHOICE.length) : title, quotes: null };
}
