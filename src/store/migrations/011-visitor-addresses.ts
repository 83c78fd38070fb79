import { sql } from "kysely";
import type { Visitor } from "../../protocol/visitor.js";
import type { Tx } from "../database.js";
import { addressRows, saveAddresses } from "../visitor-addresses.js";
import { type DataMigration, partOf, required } from "./columns.js";

const AT_ONCE = 1000;

interface Stored {
  id: string;
  workspace_id: string;
  visitor: string | null;
  /** Where an email conversation's replies go. */
  route: string | null;
}

export const visitorAddresses: DataMigration = async (schema, tx) => {
  await schema
    .createTable("visitor_addresses")
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("address", "text", required)
    .addColumn("workspace_id", "text", required)
    .addColumn("verified", "bigint", required)
    .addPrimaryKeyConstraint("visitor_addresses_key", ["conversation_id", "address"])
    .execute();
  await fill(tx);
  await schema
    .createIndex("visitor_addresses_address")
    .on("visitor_addresses")
    .columns(["workspace_id", "address", "conversation_id"])
    .execute();
};

async function fill(tx: Tx): Promise<void> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const { rows }: { rows: Stored[] } = await sql<Stored>`
      select id, workspace_id, visitor,
        case when channel = 'email' then (select route from peers where peers.id = conversations.id) end as route
      from conversations where id > ${after} order by id limit ${AT_ONCE}
    `.execute(tx);
    const found = rows.flatMap((row) => addressRows(row, visitorsOf(row)));
    await saveAddresses(tx, found);
    after = rows.at(-1)?.id;
  }
}

/** A sender who later proved another address by code is left only in the route. */
function visitorsOf({ visitor, route }: Stored): Visitor[] {
  const sender: { to: string; verified: boolean } | null = JSON.parse(route ?? "null");
  return [JSON.parse(visitor ?? "null"), sender && { id: sender.to, verified: sender.verified }].filter(Boolean);
}
