import { forgetLapsedUses } from "../store/rate-limit.js";
import { startAgentWork } from "./agents/background.js";
import { startAuditWork } from "./audit/background.js";
import { DISCARD_TASK, discardUnused } from "./bundles.js";
import { startChannelWork } from "./channels/background.js";
import { startConversationWork } from "./conversations/background.js";
import { startKnowledgeWork } from "./knowledge/background.js";
import { MINUTE_MS } from "./limits.js";
import type { Services } from "./services.js";
import { startWebhookWork } from "./webhooks/background.js";

/** Each feature registers its tasks in its own `background.ts`. */
const FEATURES = [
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

/** Deletes what features share and nobody needs: the pieces of unused files, and expired rate-limit counts. */
function startCleanUp({ store, lifetime, log }: Services): void {
  store.scheduler.handle(DISCARD_TASK, (bundle) => discardUnused(store, bundle), 1);
  const forget = (): Promise<void> =>
    lifetime.finish(forgetLapsedUses(store.db, store.now())).catch((err) => log.warn({ err }, "clean-up failed"));
  const timer = setInterval(forget, MINUTE_MS).unref();
  lifetime.stopping.addEventListener("abort", () => clearInterval(timer));
}
