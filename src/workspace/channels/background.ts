import { onMessagePosted } from "../conversations/messages.js";
import type { Services } from "../services.js";
import { UPKEEP_TASK } from "./held-connections.js";
import { handleNextEvent } from "./inbound/handle.js";
import { FORGET_TASK, forgetOldEvents, INBOUND_TASK } from "./inbound/store-events.js";
import { sendNext } from "./outbound/deliver.js";
import { queueSend, SEND_TASK } from "./outbound/sends.js";
import { runUpkeep } from "./upkeep.js";

/** Registers the tasks that receive and send channels' messages, and keep their connections working. */
export async function startChannelWork(services: Services): Promise<void> {
  const { scheduler, transaction } = services.store;
  onMessagePosted(services, queueSend);
  scheduler.handle(INBOUND_TASK, (lane) => handleNextEvent(services, lane));
  scheduler.handle(SEND_TASK, (id) => sendNext(services, id));
  scheduler.handle(UPKEEP_TASK, (id) => runUpkeep(services, id));
  scheduler.handle(FORGET_TASK, () => forgetOldEvents(services));
  await transaction((tx) => scheduler.wake(tx, FORGET_TASK, "all"));
}
