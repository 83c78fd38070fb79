import type { Page } from "../../api/common.js";
import type { Message } from "../../api/messages.js";
import type { Database } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import { toPage } from "../page.js";
import { Problem } from "../problem.js";
import { perServer, type Services } from "../services.js";
import type { Change } from "./change.js";
import { HIDDEN } from "./verification/read-answer.js";

export type NewMessage = Omit<Message, "id" | "seq" | "created_at"> & { id?: string };
export type MessageListener = (change: Change, message: Message) => Promise<void>;

const PREVIEW_CHARACTERS = 200;
const listeners = perServer((): MessageListener[] => []);

/**
 * Hears of every message, whoever wrote it, inside the transaction that stores it. A channel queues its delivery here,
 * so that there is never one without the other.
 */
export function onMessagePosted(services: Services, listener: MessageListener): void {
  listeners(services).push(listener);
}

/** The one way into a conversation, for the visitor, the assistant and the team. */
export async function postMessage(change: Change, given: NewMessage): Promise<Message> {
  const { services, tx, conversation } = change;
  const now = services.store.now();
  const id = given.id ?? newId("msg", now);
  const seq = ++conversation.last_seq;
  const message = { ...given, id, seq, created_at: new Date(now).toISOString() };
  const { role, text, turn_id } = message;
  await tx
    .insertInto("messages")
    .values({ conversation_id: conversation.id, seq, id, turn_id, body: JSON.stringify(message) })
    .execute();
  conversation.last_message = JSON.stringify({ role, text: text.slice(0, PREVIEW_CHARACTERS).toWellFormed() });
  conversation.updated_at = now;
  for (const listener of listeners(services)) await listener(change, message);
  return message;
}

/** The message that this one repeats. Another message under the same id is refused, since it would be lost. */
export async function findRepeated(
  { tx, conversation }: Change,
  { id, role, text }: Pick<NewMessage, "id" | "role"> & { text?: string },
): Promise<Message | undefined> {
  if (id === undefined) return undefined;
  const row = await tx
    .selectFrom("messages")
    .select("body")
    .where((column) => column.and({ conversation_id: conversation.id, id }))
    .executeTakeFirst();
  const earlier: Message | undefined = row && JSON.parse(row.body);
  // A text that was stored masked cannot be compared.
  const isSameText = text === undefined || earlier?.text === text || earlier?.text.includes(HIDDEN);
  if (earlier && (earlier.role !== role || !isSameText)) {
    const issues = [{ path: "id", message: "Give each message an id of its own." }];
    throw new Problem(409, "id_taken", "Another message of this conversation has this id.", { issues });
  }
  return earlier;
}

/** Oldest first. */
export async function readMessages(db: Database, id: string, after: number, limit: number): Promise<Page<Message>> {
  const rows = await db
    .selectFrom("messages")
    .select(["seq", "body"])
    .where("conversation_id", "=", id)
    .where("seq", ">", after)
    .orderBy("seq")
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    ({ seq }) => String(seq),
    ({ body }) => JSON.parse(body),
  );
}
