import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import type { Json } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { WebhookAnswer, WebhookRequest } from "../adapter.js";
import type { ChannelEvent } from "../events.js";
import { listAt } from "./fields.js";
import type { MetaSettings } from "./settings.js";

/** The handshake and the signature, which are the same for all of Meta's products. */
export function answerWebhook(
  { app_secret, verify_token }: MetaSettings,
  { method, search, header, body }: WebhookRequest,
  eventsOf: (entry: Json) => ChannelEvent[],
): WebhookAnswer {
  if (method !== "POST") return handshake(new URLSearchParams(search), verify_token);
  const signature = `sha256=${createHmac("sha256", app_secret).update(body).digest("hex")}`;
  if (!isSame(header("x-hub-signature-256")?.toLowerCase(), signature))
    return { status: 401, body: "The signature does not match the app secret." };
  const notification = parseJson(body.toString());
  if (notification === undefined) return { status: 400, body: "The body is not valid JSON." };
  return { status: 200, body: "OK", events: listAt(notification, "entry").flatMap(eventsOf) };
}

function handshake(query: URLSearchParams, token: string): WebhookAnswer {
  return query.get("hub.mode") === "subscribe" && isSame(query.get("hub.verify_token"), token)
    ? { status: 200, body: query.get("hub.challenge") ?? "" }
    : { status: 403, body: "The verify token does not match." };
}

function isSame(given: string | null | undefined, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given ?? ""), digest(expected));
}
