import { startAgentWork } from "./agents/background.js";
import { startAuditWork } from "./audit/background.js";
import { DISCARD_TASK, discardUnused } from "./bundles.js";
import { startChannelWork } from "./channels/background.js";
import { startConversationWork } from "./conversations/background.js";
import { startKnowledgeWork } from "./knowledge/background.js";
import { watchClock } from "./maintenance/watch-clock.js";
import type { Services } from "./services.js";
import { startWebhookWork } from "./webhooks/background.js";

/** Each feature registers its tasks in its own `background.ts`. */
const FEATURES = [
  watchClock,
  startCleanUp,
  startAuditWork,
  startKnowledgeWork,
  startWebhookWork,
  startAgentWork,
  startChannelWork,
  startConversationWork,
];

/** Registers every feature's background work, and then starts the scheduler. */
export async function startBackgroundWork(services: Services): Promise<void> {
  for (const start of FEATURES) await start(services);
  await services.store.scheduler.start();
}

/** Registers the task that deletes the pieces of unused files. */
function startCleanUp({ store }: Services): void {
  store.scheduler.handle(DISCARD_TASK, (bundle) => discardUnused(store, bundle), 1);
}
