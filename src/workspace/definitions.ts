import type { WorkspaceEvent } from "../api/events.js";
import type { ScreenDefinition } from "../api/screens.js";
import type { Database, Tx } from "../store/database.js";
import { newId } from "../store/ids.js";
import type { ToolDefinition } from "../tool/definition.js";
import { recordChange } from "./audit/changes.js";
import type { Caller } from "./caller.js";
import { notFound, Problem } from "./problem.js";
import { readToolRows } from "./tools/stored-tool.js";

/** Screens and events are stored alike: one definition under a name that tools refer to. */
interface Definitions {
  screens: ScreenDefinition;
  events: WorkspaceEvent;
}
type Table = keyof Definitions;
export type Stored<Name extends Table> = Definitions[Name] & { updated_at: string };

const NOUNS = { screens: "screen", events: "event" };

/** Oldest first. */
export async function readDefinitions<Name extends Table>(
  db: Database,
  table: Name,
  workspaceId: string,
): Promise<Stored<Name>[]> {
  const rows = await db
    .selectFrom<Table>(table)
    .select(["definition", "updated_at"])
    .where("workspace_id", "=", workspaceId)
    .orderBy("id")
    .execute();
  return rows.map((row) => ({ ...JSON.parse(row.definition), updated_at: new Date(row.updated_at).toISOString() }));
}

export async function readDefinition<Name extends Table>(
  db: Database,
  table: Name,
  workspaceId: string,
  name: string,
): Promise<Stored<Name>> {
  return pickNamed(table, await readDefinitions(db, table, workspaceId), name);
}

export function pickNamed<Item extends { name: string }>(table: Table, items: Item[], name: string): Item {
  const found = items.find((item) => item.name === name);
  if (!found) throw notFound(NOUNS[table]);
  return found;
}

/** `before` is the name of the definition that this one replaces. */
export async function saveDefinition<Name extends Table>(
  tx: Tx,
  table: Name,
  caller: Caller,
  { definition, before, now }: { definition: Definitions[Name]; before?: string; now: number },
): Promise<Stored<Name>> {
  const { workspaceId: workspace_id } = caller;
  const { name } = definition;
  const others = (await readDefinitions(tx, table, workspace_id)).filter((other) => other.name !== before);
  if (others.some((other) => other.name === name)) throw nameTaken(`another ${NOUNS[table]}`, name);
  const saved = { name, definition: JSON.stringify(definition), updated_at: now };
  if (before === undefined) {
    await tx
      .insertInto<Table>(table)
      .values({ id: newId(NOUNS[table], now), workspace_id, ...saved })
      .execute();
  } else {
    await tx
      .updateTable<Table>(table)
      .set(saved)
      .where("workspace_id", "=", workspace_id)
      .where("name", "=", before)
      .execute();
  }
  await recordChange(tx, caller, `${NOUNS[table]}.saved`, name, now);
  return { ...definition, updated_at: new Date(now).toISOString() };
}

export async function deleteDefinition(tx: Tx, table: Table, caller: Caller, name: string, now: number): Promise<void> {
  await tx.deleteFrom(table).where("workspace_id", "=", caller.workspaceId).where("name", "=", name).execute();
  await recordChange(tx, caller, `${NOUNS[table]}.deleted`, name, now);
}

export function nameTaken(holder: string, name: string): Problem {
  const message = `${name} is the name of ${holder}. Choose another name.`;
  return new Problem(409, "name_taken", message, { issues: [{ path: "name", message }] });
}

/** Refuses to rename or delete something that `users` still name. */
export function refuseInUse(name: string, users: string[]): void {
  if (users.length === 0) return;
  const more = users.length > 10 ? ` and ${users.length - 10} more` : "";
  throw new Problem(409, "in_use", `${name} is named by ${users.slice(0, 10).join(", ")}${more}. Change that first.`);
}

/** Gives, for a name, the tools that have it in this field. */
export async function toolsNaming(
  db: Database,
  workspaceId: string,
  field: "agent" | "screens" | "emits_event",
): Promise<(name: string) => string[]> {
  const tools: ToolDefinition[] = (await readToolRows(db, workspaceId)).map((row) => JSON.parse(row.definition));
  return (name) => tools.filter((tool) => [tool[field]].flat().includes(name)).map((tool) => tool.name);
}
