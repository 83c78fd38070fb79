import { domainToASCII } from "node:url";
import type { Visitor } from "../protocol/visitor.js";
import type { Database } from "./database.js";
import type { Tables } from "./tables/index.js";

// An index of the email addresses and phone numbers that each conversation's visitor has had. Export and erasure search
// it. The functions here decide what is stored, so a change to their results needs a migration that fills it again.

type AddressRow = Tables["visitor_addresses"];
type Owner = Pick<Tables["conversations"], "id" | "workspace_id">;

/** No colon, so that an id such as `unverified:ada@example.com` is not taken for an address. */
const EMAIL = /^([^\s:@]+)@([^\s@]+)$/u;
const PHONE = /^\(?\+?[\d\p{Zs}\p{Pd}()./]+$/u;
const FEWEST_DIGITS = 5;

/** The one spelling of an email address, or of a phone number with a `+`. Anything else gives `undefined`. */
export function addressKey(text: string): string | undefined {
  const phone = phoneKey(text);
  return phone?.startsWith("+") ? phone : emailKey(text);
}

function emailKey(text: string): string | undefined {
  const [, local, domain = ""] = EMAIL.exec(text.trim()) ?? [];
  return local && `${inLowerCase(local)}@${domainToASCII(domain) || inLowerCase(domain)}`;
}

/** The Kelvin sign stays as it is: in lower case it would be the k of another mailbox. */
function inLowerCase(text: string): string {
  return text.replace(/\p{Lu}/gu, (letter) =>
    letter.toLowerCase().toUpperCase() === letter ? letter.toLowerCase() : letter,
  );
}

/** The digits, after a `+` if the number has one. In `+44 (0)20…`, the 0 is not dialled. */
function phoneKey(text: string): string | undefined {
  if (!PHONE.test(text.trim())) return undefined;
  const plus = text.includes("+") ? "+" : "";
  const digits = (plus ? text.replace("(0)", "") : text).replace(/\D/g, "");
  return digits.length < FEWEST_DIGITS ? undefined : plus + digits;
}

/** One row for each address of these visitors. An id counts if it is an address. */
export function addressRows({ id: conversation_id, workspace_id }: Owner, visitors: Visitor[]): AddressRow[] {
  const rows = new Map<string, AddressRow>();
  for (const { id, email = "", phone = "", verified } of visitors) {
    for (const address of [addressKey(id), emailKey(email), phoneKey(phone)]) {
      if (address && !rows.get(address)?.verified)
        rows.set(address, { conversation_id, address, workspace_id, verified: verified ? 1 : 0 });
    }
  }
  return [...rows.values()];
}

/** An address stays when the visitor's identity changes, and stays verified once it was. */
export async function saveAddresses(db: Database, rows: AddressRow[]): Promise<void> {
  if (rows.length === 0) return;
  await db
    .insertInto("visitor_addresses")
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(["conversation_id", "address"]).doUpdateSet({ verified: 1 }).where("excluded.verified", "=", 1),
    )
    .execute();
}
