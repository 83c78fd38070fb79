import { sql } from "kysely";
import { deleteSome, type ManyRows } from "../../store/delete-in-steps.js";
import { firstIdAt } from "../../store/ids.js";
import type { Services } from "../services.js";
import { COUNT_KEY, STEP_MS, startOf } from "./counts.js";

export const FORGET_AUDIT_TASK = "audit.forget";

/** Entries past `audit_days`, and their counts with them. */
export async function forgetOldEntries({ store, settings }: Services): Promise<number> {
  const { db, now } = store;
  const oldest = (await store.trustedTime()) - settings.limits.audit_days * STEP_MS.day;
  if (await deleteSome(db, { table: "audit", where: sql`id < ${firstIdAt("log", oldest)}` })) return now();
  const counts: ManyRows = { table: "call_counts", key: [...COUNT_KEY], where: sql`start < ${startOf("day", oldest)}` };
  return (await deleteSome(db, counts)) ? now() : now() + STEP_MS.hour;
}
