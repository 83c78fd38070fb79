import type { Database } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { Caller } from "../caller.js";

/** Logs who changed what, in the transaction that changes it. `action` reads like `tool.saved`; `subject` is a name, never a value. */
export async function recordChange(
  db: Database,
  { workspaceId, name }: Pick<Caller, "workspaceId" | "name">,
  action: string,
  subject: string,
  time: number,
): Promise<void> {
  const row = { id: newId("log", time), workspace_id: workspaceId, time, kind: "change", actor: name, action, subject };
  await db.insertInto("audit").values(row).execute();
}
