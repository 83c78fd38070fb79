import type { Message, Said } from "../../api/messages.js";
import type { Services } from "../services.js";
import { type Change, changeConversation } from "./change.js";
import { isInWidget, visitorOf } from "./conversation.js";
import { briefOutcome, closeRow, closingEntries, markOf } from "./team-requests/end.js";
import {
  addRow,
  countOpenRows,
  findRow,
  lockRequests,
  type RequestRow,
  requestOf,
  rowsOf,
  tokenOf,
  updateRequest,
} from "./team-requests/stored-request.js";
import { tell } from "./tell.js";
import { identityOf } from "./thread.js";
import { isLost } from "./turns/lease.js";
import { queueTurn } from "./turns/queue.js";

/** Takes one conversation's row of a request a step on: it lapses, gets its turn, or hears how another's turn ended. */
export async function advanceRequest(services: Services, id: string): Promise<number | undefined> {
  const found = await findRow(services.store.db, id);
  if (!found?.open) return undefined;
  try {
    return await changeConversation(services, found.conversation_id, (change) => advance(change, found));
  } catch (error) {
    if (!isLost(error)) throw error;
    return undefined;
  }
}

async function advance(change: Change, { id, workspace_id }: RequestRow): Promise<number | undefined> {
  const { services, tx } = change;
  const { store } = services;
  await lockRequests(store, tx, workspace_id);
  const row = await findRow(tx, id);
  if (!row?.open || row.turn_id !== null) return undefined;
  await countOpenRows(change);
  const { status, outcome, request_id } = row;
  if (status === "waiting") {
    if (store.now() < row.lapses_at) return row.lapses_at;
    await updateRequest(store, tx, request_id, { status: "lapsed", decided_at: store.now() });
    return undefined;
  }
  const isEnded = status === "cancelled" || outcome !== null;
  if (row.leads && status !== "cancelled") await followVisitor(change, row);
  if (row.leads && !isEnded) {
    const turn_id = await queueTurn(change, { ...JSON.parse(row.setting), team: id, user_token: tokenOf(store, row) });
    await tx.updateTable("team_requests").set({ turn_id }).where("id", "=", id).execute();
  } else if (isEnded || status !== "approved") {
    const said = (await wholeOutcome(change, row)) ?? { text: await briefOutcome(change, row) };
    await tell(change, { ...said, follow_up: true, ...markOf(row) }, closingEntries(requestOf(row), said.text), []);
    await closeRow(change, row);
  }
  return undefined;
}

/**
 * What the conversation that sent the write was told. The widget shows only the latest copy of an outcome, so each of
 * that same visitor's copies has all of it.
 */
async function wholeOutcome(
  { services: { store }, tx, conversation }: Change,
  row: RequestRow,
): Promise<Said | undefined> {
  if (!isInWidget(conversation) || (row.outcome !== "sent" && row.outcome !== "refused")) return undefined;
  const identity = identityOf(store, visitorOf(conversation));
  const [lead] = await rowsOf(tx, row.request_id);
  if (!identity || !lead?.turn_id || identity !== identityOf(store, visitorOf(lead))) return undefined;
  const { conversation_id, turn_id } = lead;
  const told = await tx
    .selectFrom("messages")
    .select("body")
    .where((column) => column.and({ conversation_id, turn_id }))
    .execute();
  const messages = told.map(({ body }): Message => JSON.parse(body));
  const found = messages.find(({ team_request }) => team_request === row.request_id);
  return found && { text: found.text, card: found.card, text_beside_card: found.text_beside_card };
}

/** A proven visitor who has moved on to a new conversation in the widget hears the outcome there too. */
async function followVisitor({ services: { store }, tx, conversation }: Change, row: RequestRow): Promise<void> {
  const { workspace_id, agent_id, channel, origin } = conversation;
  const visitor = visitorOf(conversation);
  if (!isInWidget(conversation) || !visitor?.verified) return;
  const latest = await tx
    .selectFrom("conversations")
    .selectAll()
    .where((column) => column.and({ workspace_id, visitor_id: visitor.id, agent_id, channel, origin }))
    .where("status", "!=", "closed")
    .orderBy("updated_at", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!latest || identityOf(store, visitorOf(latest)) !== identityOf(store, visitor)) return;
  if ((await rowsOf(tx, row.request_id)).some(({ conversation_id }) => conversation_id === latest.id)) return;
  await addRow(store, tx, { ...row, conversation_id: latest.id, leads: 0 }, undefined);
}
