import type { Services } from "../services.js";
import { deliverDue } from "./deliver.js";
import { FORGET_DELIVERIES_TASK, forgetOldDeliveries } from "./deliveries.js";
import { DELIVER_TASK } from "./queue-event.js";

/** Registers the tasks that send webhooks and delete old deliveries. */
export async function startWebhookWork(services: Services): Promise<void> {
  const { scheduler, transaction } = services.store;
  scheduler.handle(DELIVER_TASK, (id) => deliverDue(services, id));
  scheduler.handle(FORGET_DELIVERIES_TASK, () => forgetOldDeliveries(services.store));
  await transaction((tx) => scheduler.wake(tx, FORGET_DELIVERIES_TASK, "all"));
}
