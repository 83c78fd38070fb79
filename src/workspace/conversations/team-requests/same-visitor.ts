import type { Visitor } from "../../../protocol/visitor.js";
import { addressKey } from "../../../store/visitor-addresses.js";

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
