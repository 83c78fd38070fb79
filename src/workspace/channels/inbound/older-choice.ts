import { pickedIn } from "../../../assistant/choices.js";
import type { InboundMessage } from "../../../channels/events.js";
import { shortAnswerOf } from "../../../extract/mail-text.js";
import { endsChoices } from "../../../protocol/open-choices.js";
import type { Change } from "../../conversations/change.js";
import { readMessages } from "../../conversations/messages.js";
import { findSentPart } from "../outbound/sent-parts.js";
import type { EventRow } from "./store-events.js";

/** Past this many messages there is surely a later reply. */
const LOOK_AHEAD = 20;

/**
 * The label that a message picks in the list that it replies to, when the conversation has moved on since. It is sent
 * in place of the number, as an old button sends its label. A bare number would count in the latest list.
 */
export async function olderChoiceIn(
  { services, tx, conversation }: Change,
  row: EventRow,
  { quotes, text = "", peer }: InboundMessage,
): Promise<string | undefined> {
  const quoted = quotes ? await findSentPart(services.store, tx, row, quotes) : undefined;
  if (quoted?.conversation_id !== conversation.id) return undefined;
  const [offer, ...later] = (await readMessages(tx, conversation.id, quoted.seq - 1, LOOK_AHEAD)).data;
  if (!offer?.numbered || !later.some(endsChoices)) return undefined;
  const words = row.kind === "email" ? shortAnswerOf(text, peer.visitor.name) : text;
  return pickedIn([{ role: "assistant", content: "", choices: offer.choices, numbered: true }], words)?.label;
}
