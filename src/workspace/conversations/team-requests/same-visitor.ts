import type { Visitor } from "../../../protocol/visitor.js";
import type { Database } from "../../../store/database.js";
import { addressKey } from "../../../store/visitor-addresses.js";
import { type Conversation, isRehearsal } from "../conversation.js";
import { type RequestRow, rowsIn } from "./stored-request.js";

/** What a visitor has proven, in one spelling. All `null` for one who has proven nothing. */
export interface Proven {
  visitor_id: string | null;
  email: string | null;
  phone: string | null;
}

export function provenBy(visitor: Visitor | undefined): Proven {
  const { id, email, phone }: Partial<Visitor> = visitor?.verified ? visitor : {};
  const keyOf = (text?: string): string | null => (text ? (addressKey(text) ?? text) : null);
  return { visitor_id: keyOf(id), email: keyOf(email), phone: keyOf(phone) };
}

/**
 * Whether two conversations are one person's. A shared address is not enough when each has an account id of its own,
 * since one address can hold two accounts. Nor is a shared phone when the email addresses differ.
 */
export function isSameVisitor(one: Proven, other: Proven): boolean {
  const share = (name: keyof Proven): boolean => one[name] !== null && one[name] === other[name];
  const isAccount = ({ visitor_id, email, phone }: Proven): boolean => visitor_id !== email && visitor_id !== phone;
  if (one.email && other.email && !share("email")) return false;
  return share("visitor_id") || ((share("email") || share("phone")) && !(isAccount(one) && isAccount(other)));
}

/** This visitor's rows that wait, or are being carried out. Somebody who has proven nothing has only this conversation's. */
export async function undecidedOf(db: Database, conversation: Conversation, proven: Proven): Promise<RequestRow[]> {
  const own = await rowsIn(db, conversation.id);
  const sharing = await sharingWith(db, conversation, proven);
  // A conversation that has proven only an address must not link two accounts that have it.
  const ofOthers = new Set(sharing.filter((row) => !isSameVisitor(proven, row)).map(({ request_id }) => request_id));
  return [...own, ...sharing.filter(({ request_id }) => !ofOthers.has(request_id))].filter(
    ({ open, status, outcome }) => open && (status === "waiting" || (status === "approved" && !outcome)),
  );
}

/** The open rows of other conversations that have proven the same id, email address or phone number. */
async function sharingWith(db: Database, conversation: Conversation, proven: Proven): Promise<RequestRow[]> {
  const rows: RequestRow[] = [];
  for (const name of ["visitor_id", "email", "phone"] as const) {
    if (proven[name] === null) continue;
    const found = await db
      .selectFrom("team_requests as request")
      .innerJoin("conversations", "conversations.id", "request.conversation_id")
      .selectAll("request")
      .select(["origin", "channel"])
      .where("request.workspace_id", "=", conversation.workspace_id)
      .where(`request.${name}`, "=", proven[name])
      .where("open", "=", 1)
      .where("conversation_id", "!=", conversation.id)
      .execute();
    // A member who tries things out as a customer must not touch that customer's requests.
    for (const { origin, channel, ...row } of found)
      if (isRehearsal({ origin, channel }) === isRehearsal(conversation)) rows.push(row);
  }
  return rows;
}
