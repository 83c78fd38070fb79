import type { Services } from "../services.js";
import { BUDGET_MAIL_TASK, mailBudget } from "./usage.js";

/** Registers the task that tells the team when a token budget is used up. */
export function startAgentWork(services: Services): void {
  services.store.scheduler.handle(BUDGET_MAIL_TASK, (id) => mailBudget(services, id));
}
