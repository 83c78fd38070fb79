import { type RawBuilder, type SqlBool, sql } from "kysely";
import type { Page, PageQuery } from "../../api/common.js";
import type { FoundConversation, VisitorSummary } from "../../api/visitors.js";
import type { Database } from "../../store/database.js";
import { addressKey } from "../../store/visitor-addresses.js";
import { showConversation } from "../conversations/conversation.js";
import { toPage } from "../page.js";

const MOST_RELATED = 20;

/** A query for the conversations of one person. `verified` is 0 where the sender only claimed the address. */
export type Matches = RawBuilder<{ id: string; verified: number }>;

/** `who` is an email address, a phone number with a `+`, or else a visitor's id. Only whole stored values match. */
export async function matchesOf(workspaceId: string, who: string): Promise<Matches> {
  const address = addressKey(who);
  if (!address)
    return sql`select id, 1 as verified from conversations where workspace_id = ${workspaceId} and visitor_id = ${who}`;
  const spellings = address.includes("@") ? [address] : await waysToDial(address);
  return sql`
    select conversation_id as id, max(verified) as verified from visitor_addresses
    where workspace_id = ${workspaceId} and address in (${sql.join(spellings)}) group by conversation_id`;
}

/** A site may have stated the number without its `+`, or as it is dialled inside its country. */
async function waysToDial(number: string): Promise<string[]> {
  const { parsePhoneNumberFromString } = await import("libphonenumber-js/min");
  const parsed = parsePhoneNumberFromString(number);
  const national = parsed ? [parsed.nationalNumber, parsed.formatNational().replace(/\D/g, "")] : [];
  return [number, number.slice(1), `00${number.slice(1)}`, ...national];
}

/** The matching conversations, oldest first. `only` is a condition on `found.id` and `found.verified`. */
export async function listMatches(
  db: Database,
  matches: Matches,
  { cursor = "", limit }: PageQuery,
  only: RawBuilder<SqlBool> = sql`true`,
): Promise<Page<FoundConversation>> {
  const rows = await db
    .selectFrom(sql<{ id: string; verified: number }>`(${matches})`.as("found"))
    .innerJoin("conversations", "conversations.id", "found.id")
    .selectAll("conversations")
    .select("found.verified")
    .where("found.id", ">", cursor)
    .where(only)
    .orderBy("found.id")
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    ({ id }) => id,
    (row) => ({ ...showConversation(row), unverified: row.verified === 0 }),
  );
}

/** What an erasure would delete, and what it would leave. */
export async function summarise(db: Database, workspaceId: string, who: string): Promise<VisitorSummary> {
  const matches = await matchesOf(workspaceId, who);
  const totals = await sql<Omit<VisitorSummary, "matched_by" | "related">>`
    select count(*) as conversations, coalesce(sum(1 - found.verified), 0) as unverified,
      coalesce(sum((select last_seq from conversations where conversations.id = found.id)), 0) as messages,
      coalesce(sum((select count(*) from attachments where conversation_id = found.id)), 0) as attachments
    from (${matches}) as found`.execute(db);
  return {
    matched_by: addressKey(who) ? "address" : "id",
    ...(totals.rows[0] as (typeof totals.rows)[number]),
    related: await relatedTo(db, workspaceId, matches),
  };
}

/** They are shown and never followed, since two people can share an account or a phone. */
async function relatedTo(db: Database, workspaceId: string, matches: Matches): Promise<VisitorSummary["related"]> {
  const proven = sql`select id from (${matches}) as found where verified = 1`;
  const { rows } = await sql<{ name: string }>`
    select visitor_id as name from conversations where id in (${proven}) and visitor_id is not null
    union select address from visitor_addresses
      where conversation_id in (${proven}) and (address like '+%' or address like '%@%')
    order by name`.execute(db);
  const related: VisitorSummary["related"] = [];
  for (const id of new Set(rows.map(({ name }) => addressKey(name) ?? name))) {
    const left = await sql<{ conversations: number }>`
      select count(*) as conversations from (${await matchesOf(workspaceId, id)}) as other
      where id not in (select id from (${matches}) as found)`.execute(db);
    const conversations = left.rows[0]?.conversations ?? 0;
    if (conversations > 0 && related.push({ id, conversations }) === MOST_RELATED) break;
  }
  return related;
}
