import type { Usage } from "../../api/conversations.js";
import type { Trace } from "../../protocol/trace.js";
import type { Services } from "../services.js";
import { mailTeam } from "../team/mail-team.js";
import { queueEvent } from "../webhooks/queue-event.js";

export const DAY_MS = 24 * 60 * 60_000;
export const BUDGET_MAIL_TASK = "budget-mail";

const NO_TOKENS: Trace["usage"] = { requests: 0, inputTokens: 0, outputTokens: 0 };

function today({ store }: Services): number {
  return Math.floor(store.now() / DAY_MS) * DAY_MS;
}

/**
 * Counts one turn. The first that ends past the day's budget tells the owner. All of a workspace's turns add to one row,
 * so this is a statement of its own: inside their transactions, each would keep the others waiting until its commit.
 */
export async function countUsage(services: Services, workspace_id: string, used = NO_TOKENS): Promise<void> {
  const day = today(services);
  const { requests, inputTokens: input_tokens, outputTokens: output_tokens } = used;
  const first = { workspace_id, day, turns: 1, requests, input_tokens, output_tokens, budget_spent: 0 };
  const total = await services.store.unsynced((db) =>
    db
      .insertInto("usage")
      .columns(Object.keys(first) as (keyof typeof first)[])
      // The workspace may have been deleted during the turn.
      .expression(
        db
          .selectFrom("workspaces")
          .select(({ val }) => Object.entries(first).map(([name, value]) => val(value).as(name)))
          .where("id", "=", workspace_id),
      )
      .onConflict((conflict) =>
        conflict.columns(["workspace_id", "day"]).doUpdateSet((column) => ({
          turns: column("usage.turns", "+", 1),
          requests: column("usage.requests", "+", requests),
          input_tokens: column("usage.input_tokens", "+", input_tokens),
          output_tokens: column("usage.output_tokens", "+", output_tokens),
        })),
      )
      .returningAll()
      .executeTakeFirst(),
  );
  if (!total || total.budget_spent) return;
  const tokens = total.input_tokens + total.output_tokens;
  if (tokens < services.settings.limits.workspace_tokens_per_day) return;
  // The turn is counted by now, and must not be again. The next one tries this once more.
  await markSpent(services, workspace_id, day, tokens).catch((err: unknown) =>
    services.log.error({ err }, "the end of a budget was not stored"),
  );
}

function markSpent(services: Services, workspace_id: string, day: number, tokens: number): Promise<void> {
  const { store, settings } = services;
  return store.transaction(async (tx) => {
    const isFirst = await tx
      .updateTable("usage")
      .set({ budget_spent: 1 })
      .where((column) => column.and({ workspace_id, day, budget_spent: 0 }))
      .returning("day")
      .executeTakeFirst();
    if (!isFirst) return;
    const data = { tokens, limit: settings.limits.workspace_tokens_per_day };
    await queueEvent(services, tx, workspace_id, { name: "budget.spent", data });
    await store.scheduler.wake(tx, BUDGET_MAIL_TASK, workspace_id);
  });
}

export async function isBudgetSpent(services: Services, workspaceId: string): Promise<boolean> {
  const { tokens_per_day, data } = await readUsage(services, workspaceId, 1);
  return data.some((day) => day.input_tokens + day.output_tokens >= tokens_per_day);
}

export async function mailBudget(services: Services, workspaceId: string): Promise<number | undefined> {
  if (!(await isBudgetSpent(services, workspaceId))) return undefined;
  const text = `The workspace has used its ${services.settings.limits.workspace_tokens_per_day} tokens for today. The built-in engine answers until midnight UTC. The operator can raise the limit workspace_tokens_per_day.`;
  return mailTeam(services, workspaceId, "workspace:manage", { subject: "Today's token budget is spent", text });
}

/** The last `days` days, today included. */
export async function readUsage(services: Services, workspaceId: string, days: number): Promise<Usage> {
  const first = today(services) - (days - 1) * DAY_MS;
  const rows = await services.store.db
    .selectFrom("usage")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .where("day", ">=", first)
    .execute();
  const byDay = new Map(rows.map((row) => [row.day, row]));
  const data = Array.from({ length: days }, (_, index) => {
    const time = first + index * DAY_MS;
    const { turns = 0, requests = 0, input_tokens = 0, output_tokens = 0, budget_spent } = byDay.get(time) ?? {};
    const day = new Date(time).toISOString().slice(0, 10);
    return { day, turns, requests, input_tokens, output_tokens, budget_spent: budget_spent === 1 };
  });
  return { tokens_per_day: services.settings.limits.workspace_tokens_per_day, data };
}
