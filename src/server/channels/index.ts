import { handleNextEvent } from "../../workspace/channels/inbound/handle.js";
import { FORGET_TASK, forgetOldEvents, INBOUND_TASK } from "../../workspace/channels/inbound/store-events.js";
import { sendNext } from "../../workspace/channels/outbound/deliver.js";
import { queueSend, SEND_TASK } from "../../workspace/channels/outbound/sends.js";
import { runUpkeep, UPKEEP_TASK } from "../../workspace/channels/upkeep.js";
import { onMessagePosted } from "../../workspace/conversations/messages.js";
import type { Feature } from "../http/route.js";
import { inboxRoutes } from "./inbox.js";
import { settingsRoutes } from "./settings.js";
import { serveWebhook, WEBHOOK_PATH } from "./webhook.js";

export const channels: Feature = {
  routes: [...settingsRoutes, ...inboxRoutes],
  mount(app, services): void {
    app.on(["GET", "POST"], WEBHOOK_PATH, (http) => serveWebhook(services, http));
  },
  async start(services): Promise<void> {
    const { scheduler, transaction } = services.store;
    onMessagePosted(services, queueSend);
    scheduler.handle(INBOUND_TASK, (lane) => handleNextEvent(services, lane));
    scheduler.handle(SEND_TASK, (id) => sendNext(services, id));
    scheduler.handle(UPKEEP_TASK, (id) => runUpkeep(services, id));
    scheduler.handle(FORGET_TASK, () => forgetOldEvents(services));
    await transaction((tx) => scheduler.wake(tx, FORGET_TASK, "all"));
  },
};
