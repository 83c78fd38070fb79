import type { Outgoing } from "../../../channels/adapter.js";
import type { Database } from "../../../store/database.js";
import type { Conversation } from "../../conversations/conversation.js";
import { phrasesIn } from "../../conversations/language.js";
import { readMessages } from "../../conversations/messages.js";
import { notFound } from "../../problem.js";
import type { Send } from "./sends.js";

export async function outgoingOf(db: Database, conversation: Conversation, { id, seq }: Send): Promise<Outgoing> {
  const [message] = (await readMessages(db, conversation.id, seq - 1, 1)).data;
  if (!message) throw notFound("message");
  const { role, text, text_beside_card, card, citations, confirmation } = message;
  const by = role === "member" ? role : "assistant";
  const outgoing: Outgoing = { id, by, text: card ? (text_beside_card ?? text) : text, card, citations };
  if (conversation.channel === "email" && citations?.some(({ url }) => !url))
    outgoing.sourceLabel = (await phrasesIn(db, conversation)).source;
  if (!confirmation) return outgoing;
  const { yes, no } = await phrasesIn(db, conversation);
  return { ...outgoing, approval: { id: confirmation.id, yes, no } };
}
