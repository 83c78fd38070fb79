import type { Services } from "../services.js";
import { preloadKnowledge } from "./preload.js";
import { readSource } from "./read-source.js";
import { READ_TASK } from "./stored-source.js";

/** Each reading takes a thread, and may hold a whole sitemap's text. */
const READINGS_AT_ONCE = 3;

/** Registers the task that reads sources, and starts to load the search indexes. */
export function startKnowledgeWork(services: Services): void {
  services.store.scheduler.handle(READ_TASK, (id) => readSource(services, id), READINGS_AT_ONCE);
  preloadKnowledge(services).catch((err: unknown) => services.log.warn({ err }, "knowledge was not preloaded"));
}
