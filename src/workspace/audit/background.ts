import type { Services } from "../services.js";
import { FORGET_AUDIT_TASK, forgetOldEntries } from "./retention.js";

/** Registers the task that deletes old audit entries. */
export async function startAuditWork(services: Services): Promise<void> {
  const { scheduler, transaction } = services.store;
  scheduler.handle(FORGET_AUDIT_TASK, () => forgetOldEntries(services));
  await transaction((tx) => scheduler.wake(tx, FORGET_AUDIT_TASK, "all"));
}
