import type { Header } from "postal-mime";

interface Sender {
  address?: string;
  name: string;
}

const domainOf = (address: string): string => address.replace(/.*@/, "");
const isUnder = (domain: string, parent: string): boolean => `.${domain}`.endsWith(`.${parent}`);

/**
 * Whether a website's form sent this mail for the person in `Reply-To`. It comes from the business's own domain, or it
 * has that person in one of its fields, such as "Email: ada@example.com".
 */
export function isContactForm(headers: Header[], text: string, from: Sender, replyTo: Sender, ours: string): boolean {
  if (!from.address || !replyTo.address || [from.address, ours].includes(replyTo.address)) return false;
  if (headers.some(({ key }) => key === "list-id" || key === "list-unsubscribe")) return false;
  const [sending, own] = [domainOf(from.address), domainOf(ours)];
  if (isUnder(sending, own) || isUnder(own, sending)) return true;
  // A customer may well have two addresses, and then both have their name.
  if (replyTo.name !== "" && replyTo.name === from.name) return false;
  const values = text
    .toLowerCase()
    .split(/[\n:：<>]/)
    .map((value) => value.trim());
  return values.includes(replyTo.address) || (replyTo.name !== "" && values.includes(replyTo.name.toLowerCase()));
}
