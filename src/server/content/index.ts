import { DISCARD_TASK, discardUnused } from "../../workspace/bundles.js";
import { preloadKnowledge } from "../../workspace/knowledge/preload.js";
import { readSource } from "../../workspace/knowledge/read-source.js";
import { READ_TASK } from "../../workspace/knowledge/stored-source.js";
import { deliverDue } from "../../workspace/webhooks/deliver.js";
import { FORGET_DELIVERIES_TASK, forgetOldDeliveries } from "../../workspace/webhooks/deliveries.js";
import { DELIVER_TASK } from "../../workspace/webhooks/queue-event.js";
import type { Feature } from "../http/route.js";
import { agentRoutes } from "./agents.js";
import { eventRoutes } from "./events.js";
import { knowledgeRoutes } from "./knowledge.js";
import { screenRoutes } from "./screens.js";
import { webhookRoutes } from "./webhooks.js";

/** Each reading takes a thread, and may hold a whole sitemap's text. */
const READINGS_AT_ONCE = 3;

export const content: Feature = {
  routes: [...agentRoutes, ...screenRoutes, ...eventRoutes, ...knowledgeRoutes, ...webhookRoutes],
  async start(services): Promise<void> {
    const { store } = services;
    const { scheduler } = store;
    scheduler.handle(READ_TASK, (id) => readSource(services, id), READINGS_AT_ONCE);
    scheduler.handle(DISCARD_TASK, (bundle) => discardUnused(store, bundle), 1);
    scheduler.handle(DELIVER_TASK, (id) => deliverDue(services, id));
    scheduler.handle(FORGET_DELIVERIES_TASK, () => forgetOldDeliveries(store));
    await store.transaction((tx) => scheduler.wake(tx, FORGET_DELIVERIES_TASK, "all"));
    preloadKnowledge(services).catch((err: unknown) => services.log.warn({ err }, "knowledge was not preloaded"));
  },
};
