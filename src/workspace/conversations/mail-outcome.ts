import type { Services } from "../services.js";
import { changeConversation } from "./change.js";
import { mailVisitor } from "./mail-visitor.js";
import { phrase } from "./phrases.js";
import { briefOutcome, mailAddressOf } from "./team-requests/end.js";
import { findRow } from "./team-requests/stored-request.js";

/**
 * Mails a widget's visitor how their request ended, since they have usually left the site by then. They get one mail,
 * however many conversations asked, and none if one of those is by email.
 */
export async function mailOutcome(services: Services, id: string): Promise<undefined> {
  const { db } = services.store;
  const row = await findRow(db, id);
  if (!row) return undefined;
  const asked = await db
    .selectFrom("team_requests as request")
    .innerJoin("conversations", "conversations.id", "request.conversation_id")
    .selectAll("conversations")
    .where("request_id", "=", row.request_id)
    .orderBy("request.id")
    .execute();
  const conversation = asked.find(mailAddressOf);
  const to = conversation?.id === row.conversation_id && mailAddressOf(conversation);
  if (!to || asked.some(({ origin, channel }) => origin === "channel" && channel === "email")) return undefined;
  const mail = await changeConversation(services, conversation.id, async (change) => ({
    subject: await phrase(change, "teamSubject", "{}"),
    text: `${await briefOutcome(change, row)}\n`,
  }));
  if (await mailVisitor(services, conversation, { to, ...mail })) return undefined;
  await changeConversation(services, conversation.id, async (change) => {
    change.conversation.flag ??= "delivery_failed";
  });
  return undefined;
}
