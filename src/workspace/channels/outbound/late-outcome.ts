import type { Outgoing } from "../../../channels/adapter.js";
import type { Change } from "../../conversations/change.js";
import { phrasesIn } from "../../conversations/language.js";
import { readMessages } from "../../conversations/messages.js";
import { briefOutcome } from "../../conversations/team-requests/end.js";
import { callOf, requestOf, rowsIn } from "../../conversations/team-requests/stored-request.js";
import type { Send } from "./sends.js";

/**
 * The team often decides after the visitor's proof has lapsed. The address that made the request still hears how it
 * ended, with nothing of the visitor's records. `heardAt` is when that address last wrote, in any conversation. Gives
 * nothing for any other message.
 */
export async function lateOutcomeOf(
  change: Change,
  { id, seq }: Send,
): Promise<{ outgoing?: Outgoing; heardAt?: number }> {
  const { tx, conversation } = change;
  const [message] = (await readMessages(tx, conversation.id, seq - 1, 1)).data;
  const rows = await rowsIn(tx, conversation.id);
  const row = rows.find(({ request_id }) => request_id === message?.team_request);
  if (!row || !message?.follow_up) return {};
  const latest = await tx
    .selectFrom("threads")
    .innerJoin("peers", "peers.id", "threads.conversation_id")
    .select("heard_at")
    .where("threads.id", "=", row.thread_id)
    .executeTakeFirst();
  const isWithTeamAgain =
    row.outcome === "changed" && rows.some((next) => next.open && callOf(requestOf(next)) === callOf(requestOf(row)));
  const text = isWithTeamAgain
    ? (await phrasesIn(tx, conversation)).withTeam(row.action)
    : await briefOutcome(change, row);
  return { outgoing: { id, by: "assistant", text }, heardAt: latest?.heard_at };
}
