import { type Allowance, countUse } from "../store/rate-limit.js";
import type { Store } from "../store/store.js";
import { Problem } from "./problem.js";

const MB = 1024 * 1024;

/** The operator changes any of these with `--limit name=value`. */
export const DEFAULT_LIMITS = {
  message_characters: 16_000,
  body_bytes: MB,
  webhook_bytes: 4 * MB,
  mail_bytes: 25 * MB,
  upload_bytes: 32 * MB,
  knowledge_characters: 64 * MB,
  json_depth: 64,
  tests_per_minute: 30,
  visitor_messages_per_minute: 20,
  address_messages_per_minute: 60,
  visitor_codes_per_hour: 5,
  address_codes_per_hour: 20,
  mailbox_codes_per_hour: 5,
  mailbox_codes_per_day: 10,
  visitor_team_requests: 5,
  unverified_team_requests: 100,
  sender_mails_per_hour: 20,
  address_sign_ins_per_minute: 20,
  account_sign_ins_per_hour: 100,
  workspaces_per_account: 20,
  turn_seconds: 60,
  turn_output_tokens: 1024,
  workspace_tokens_per_day: 2_000_000,
  audit_days: 400,
  requests_at_once: 2000,
  turns_waiting: 300,
  stop_seconds: 70,
};

export type Limits = typeof DEFAULT_LIMITS;

export const MINUTE_MS = 60_000;

/** Counts one use, and refuses with 429 when it is one too many. */
export async function spend({ unsynced, now }: Store, allowance: Allowance, what: string): Promise<void> {
  const retryAfterMs = await unsynced((db) => countUse(db, allowance, now()));
  if (retryAfterMs > 0) {
    throw new Problem(429, "rate_limited", `Too many ${what}. Try again in ${Math.ceil(retryAfterMs / 1000)} s.`, {
      retryAfterMs,
    });
  }
}
