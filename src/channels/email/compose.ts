import type { Outgoing, Part } from "../adapter.js";
import { messageText, PLAIN } from "../message-text.js";
import { messageHtml } from "./html.js";

export interface Letter extends Part, Pick<Outgoing, "id" | "by"> {
  html: string;
}

/** Always one mail. It has no buttons, so a request for approval ends with the two words that answer it. */
export function compose(outgoing: Outgoing): Letter[] {
  const { id, by, text, approval } = outgoing;
  const message = approval ? { ...outgoing, text: `${text}\n\n↩ **${approval.yes}** / **${approval.no}**` } : outgoing;
  return [{ id, by, text: messageText(message, PLAIN), html: messageHtml(message) }];
}
