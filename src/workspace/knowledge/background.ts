import type { Services } from "../services.js";
import { embedSource } from "./embed-source.js";
import { preloadKnowledge } from "./preload.js";
import { readSource } from "./read-source.js";
import { EMBED_TASK, READ_TASK } from "./stored-source.js";

/** Each reading takes a thread, and may hold a whole sitemap's text. */
const READINGS_AT_ONCE = 3;

/** Registers the tasks that read and embed sources, and starts to load the search indexes. */
export function startKnowledgeWork(services: Services): void {
  services.store.scheduler.handle(READ_TASK, (id) => readSource(services, id), READINGS_AT_ONCE);
  services.store.scheduler.handle(EMBED_TASK, (id) => embedSource(services, id));
  preloadKnowledge(services).catch((err: unknown) => services.log.warn({ err }, "knowledge was not preloaded"));
}
