import type { Header } from "postal-mime";

const ROBOT =
  /^(?:mailer-daemon|postmaster|bounces?(?:[-+].*)?|(?:.*[-_.])?(?:no|do[-_.]?not)[-_.]?reply(?:[-_.+].*)?)@/;

/** RFC 3834, and the headers that lists and older responders use in its place. */
const SIGNS = new Map([
  ["auto-submitted", /^(?!no\b)/i],
  ["return-path", /^<\s*>$/],
  ["precedence", /^(?:bulk|junk|list|auto_reply)\b/i],
  ["list-id", /^/],
  ["list-unsubscribe", /^/],
  ["x-autoreply", /^/],
  ["x-autorespond", /^/],
  ["x-auto-response-suppress", /\b(?:all|autoreply|dr)\b/i],
  ["content-type", /^multipart\/report\b/i],
]);

/** What our own mail carries, so that no responder answers it. */
export const AUTOMATIC_HEADERS = { "Auto-Submitted": "auto-replied", "X-Auto-Response-Suppress": "All" };

/** Whether a program sent it. To answer one could start a loop. */
export function isAutomatic(headers: Header[], from: string): boolean {
  return ROBOT.test(from) || headers.some(({ key, value }) => SIGNS.get(key)?.test(value.trim()));
}
