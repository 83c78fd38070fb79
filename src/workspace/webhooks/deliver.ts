import { BASE_HEADERS } from "../../egress/download.js";
import { retryAfterMs } from "../../egress/retry-after.js";
import { headerOf } from "../../egress/send.js";
import { newId } from "../../store/ids.js";
import type { Services } from "../services.js";
import type { DeliveryRow } from "./deliveries.js";
import { signedHeaders } from "./signing.js";
import { secretsOf, type WebhookRow } from "./webhooks.js";

/** The pause after each failed attempt. Together they pass a day. */
const PAUSES_MS = [5, 30, 120, 600, 1800, 3600, 7200, 14_400, 28_800, 30_000].map((seconds) => seconds * 1000);
const LONGEST_RETRY_AFTER_MS = 3_600_000;
const LIMITS = { timeoutMs: 15_000, maxBytes: 65_536 };
const AT_ONCE = 8;

interface Outcome {
  status: number | null;
  failure?: { code: string; error: string; waitMs?: number };
}

/** Sends what is due for one webhook. A delivery stays due until its outcome is stored, so a crash repeats it. */
export async function deliverDue(services: Services, webhookId: string): Promise<number | undefined> {
  const { db, now } = services.store;
  const webhook = await db.selectFrom("webhooks").selectAll().where("id", "=", webhookId).executeTakeFirst();
  if (!webhook?.enabled) return undefined;
  const pending = db
    .selectFrom("deliveries")
    .where("webhook_id", "=", webhookId)
    .where("due_at", "is not", null)
    .orderBy("due_at");
  const due = await pending.selectAll().where("due_at", "<=", now()).limit(AT_ONCE).execute();
  const attempts = due.map((delivery) => attempt(services, webhook, delivery));
  // None may still be on its way when a failure has the task run again.
  await Promise.allSettled(attempts);
  await Promise.all(attempts);
  return (await pending.select("due_at").limit(1).executeTakeFirst())?.due_at ?? undefined;
}

async function attempt(services: Services, webhook: WebhookRow, delivery: DeliveryRow): Promise<void> {
  const { db, now, transaction } = services.store;
  const { id, workspace_id, event, conversation_id } = delivery;
  const time = now();
  const entry = {
    id: newId("log", time),
    workspace_id,
    time,
    kind: "delivery",
    channel: "webhook",
    tool: event,
    request_id: id,
    conversation_id,
  };
  await db
    .insertInto("audit")
    .values({ ...entry, code: "outcome_unknown", duration_ms: 0 })
    .execute();

  const startedAt = performance.now();
  const { status, failure } = await post(services, webhook, delivery);
  const duration_ms = Math.round(performance.now() - startedAt);
  services.metrics?.call(duration_ms / 1000, "delivery", failure?.code ?? "ok");

  const pause = failure && PAUSES_MS[delivery.attempts];
  const due_at = pause
    ? now() + Math.max(pause, Math.min(Math.ceil(failure.waitMs ?? 0), LONGEST_RETRY_AFTER_MS))
    : null;
  await transaction(async (tx) => {
    await tx
      .updateTable("deliveries")
      .set({
        status: pause ? "pending" : failure ? "failed" : "delivered",
        attempts: delivery.attempts + 1,
        due_at,
        http_status: status,
        error: failure?.error ?? null,
      })
      .where("id", "=", id)
      .execute();
    await tx
      .updateTable("audit")
      .set({ code: failure?.code ?? null, status, duration_ms })
      .where("id", "=", entry.id)
      .execute();
  });
}

async function post({ store, runtime }: Services, webhook: WebhookRow, { id, payload }: DeliveryRow): Promise<Outcome> {
  const { origin, pathname, search } = new URL(webhook.url);
  const signed = signedHeaders(secretsOf(webhook, store.vault), id, payload, store.now());
  const headers = { ...BASE_HEADERS, "content-type": "application/json", ...signed };
  const request = { method: "POST", origin, path: pathname + search, headers, body: payload };
  const { error, response } = await runtime.transport.send(request, LIMITS);
  if (!response) return { status: null, failure: { code: error?.code ?? "unreachable", error: error?.message ?? "" } };
  const { status } = response;
  if (status < 300) return { status };
  if (status < 400)
    return {
      status,
      failure: {
        code: "redirected",
        error: `It answered ${status}. Redirects are not followed: give the final address.`,
      },
    };
  const waitMs = retryAfterMs(headerOf(response.headers, "retry-after"), store.now());
  return { status, failure: { code: "http_error", error: `It answered ${status}.`, waitMs } };
}
