import { sql } from "kysely";
import type { Caller } from "../caller.js";
import { deleteConversations } from "../conversations/delete.js";
import type { Services } from "../services.js";
import { matchesOf } from "./find.js";
import { recordRequest } from "./record.js";

/** Deletes every matching conversation, verified or not. Gives how many. */
export async function eraseVisitor(services: Services, caller: Caller, who: string): Promise<number> {
  const matches = await matchesOf(caller.workspaceId, who);
  const count = await deleteConversations(services, sql`id in (select id from (${matches}) as found)`);
  await recordRequest(services.store, caller, "erased", count);
  return count;
}
