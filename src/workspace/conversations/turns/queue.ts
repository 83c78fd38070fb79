import type { Selectable } from "kysely";
import type { VisitorMessage } from "../../../api/messages.js";
import type { Database } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import type { Tables } from "../../../store/tables/index.js";
import type { Change } from "../change.js";

export const TURNS_TASK = "turns";

/** A message that ends its server, or throws, must not hold up the ones behind it for ever. */
export const MOST_ATTEMPTS = 3;

export type QueuedTurn = Selectable<Tables["queued_turns"]>;

/** One of `text`, `confirm`, `resume` and `team`, and where the visitor is. */
export interface TurnInput extends Omit<VisitorMessage, "id"> {
  resume?: true;
  /** The row of `team_requests` whose decision this turn carries out. */
  team?: string;
  inReplyTo?: string | null;
  /** When `text` joins several quick messages: the length of each. */
  lengths?: number[];
}

/** Somebody who keeps typing is answered after this many waits. */
const LONGEST_BURST = 5;

/** Adds a turn to the end of the conversation's queue, or with `isFirst` to its front. */
export async function queueTurn(
  change: Change,
  given: TurnInput,
  { delayMs = 0, isFirst = false }: { delayMs?: number; isFirst?: boolean } = {},
): Promise<string> {
  const { services, tx, conversation } = change;
  const { vault, scheduler, now } = services.store;
  const { user_token = "", ...input } = given;
  const id = newId("trn", now());
  const due_at = now() + delayMs;
  await tx
    .insertInto("queued_turns")
    .values({
      id,
      conversation_id: conversation.id,
      position: ++conversation.version * (isFirst ? -1 : 1),
      input: JSON.stringify(input),
      sealed: vault.seal("queued_turns", id, user_token),
      attempt: 0,
      created_at: now(),
      due_at,
    })
    .execute();
  await scheduler.wake(tx, TURNS_TASK, conversation.id);
  return id;
}

/** Adds a text to the last turn in the queue, if that has not begun and has room. Gives that turn's id. */
export async function joinBurst(change: Change, more: TurnInput, gatherMs: number): Promise<string | undefined> {
  const { services, tx, conversation } = change;
  const last = await endOfQueue(tx, conversation.id, "desc");
  const input: TurnInput | undefined = last && JSON.parse(last.input);
  if (!last || !input?.text || !more.text) return undefined;
  const text = `${input.text}\n${more.text}`;
  if (text.length > services.settings.limits.message_characters) return undefined;
  const lengths = [...(input.lengths ?? [input.text.length]), more.text.length];
  const due_at = Math.min(services.store.now() + gatherMs, last.created_at + LONGEST_BURST * gatherMs);
  // Messages that reply to different things approve nothing together: one may take back the other's yes.
  const inReplyTo = input.inReplyTo === more.inReplyTo ? input.inReplyTo : null;
  const joined = await tx
    .updateTable("queued_turns")
    .set({ input: JSON.stringify({ ...input, text, lengths, inReplyTo }), due_at })
    .where((column) => column.and({ id: last.id, attempt: 0 }))
    .returning("id")
    .executeTakeFirst();
  return joined?.id;
}

export function endOfQueue(db: Database, id: string, order: "asc" | "desc"): Promise<QueuedTurn | undefined> {
  const queue = db.selectFrom("queued_turns").selectAll().where("conversation_id", "=", id);
  return queue.orderBy("position", order).limit(1).executeTakeFirst();
}
