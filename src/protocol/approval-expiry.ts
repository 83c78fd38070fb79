import type { Channel } from "./visitor.js";

const LIFETIME_MS = 10 * 60_000;
const EMAIL_LIFETIME_MS = 24 * 60 * 60_000;

/** When an approval that is asked for at `now` expires, in milliseconds since 1970. Mail is read later than a chat. */
export function approvalExpiry(now: number, channel: Channel | undefined): number {
  return now + (channel === "email" ? EMAIL_LIFETIME_MS : LIFETIME_MS);
}
