import type { Outgoing } from "../../../channels/adapter.js";
import type { Change } from "../../conversations/change.js";
import { phrasesIn } from "../../conversations/language.js";
import { readMessages } from "../../conversations/messages.js";
import { phrase } from "../../conversations/phrases.js";
import { notFound } from "../../problem.js";
import type { Send } from "./sends.js";

export async function outgoingOf(change: Change, { id, seq }: Send): Promise<Outgoing> {
  const { tx, conversation } = change;
  const [message] = (await readMessages(tx, conversation.id, seq - 1, 1)).data;
  if (!message) throw notFound("message");
  const { role, text, text_beside_card, card, citations, choices, confirmation } = message;
  const by = role === "member" ? role : "assistant";
  const outgoing: Outgoing = { id, by, text: card ? (text_beside_card ?? text) : text, card, citations };
  if (conversation.channel === "email" && citations?.some(({ url }) => !url))
    outgoing.sourceLabel = (await phrasesIn(tx, conversation)).source;
  if (choices) outgoing.choices = { labels: choices.map(({ label }) => label), prompt: await phrase(change, "choose") };
  if (!confirmation) return outgoing;
  const { yes, no } = await phrasesIn(tx, conversation);
  return { ...outgoing, approval: { id: confirmation.id, yes, no } };
}
