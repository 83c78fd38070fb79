import { createHmac } from "node:crypto";
import { startApi } from "../support/api.js";

export const SECRETS = {
  app_secret: "app-secret-4f1",
  verify_token: "verify-token-9c2",
  access_token: "EAAG-token-7d3",
};
export const APP = "4004";
const BUSINESS_ACCOUNT = "2002";
export const ADA = { from: "15550100", from_user_id: "US.42" };

export const refusal = (status, code, message, more) => ({
  status,
  json: { error: { message, type: "OAuthException", code, fbtrace_id: "A1", ...more } },
});

const within = (text, most) => typeof text === "string" && text.trim() !== "" && text.length <= most;
const isPlain = (text, most) => within(text, most) && !/([*_~`]).+\1/.test(text);
const differIn = (items, field) => new Set(items.map((item) => item[field])).size === items.length;

/** The buttons or rows of an interactive message, or nothing if they break one of Meta's limits. */
function whatsAppButtons({ type, action }) {
  if (type === "button") {
    const buttons = action.buttons.map(({ reply }) => reply);
    const fits = buttons.every(({ id, title }) => within(id, 256) && isPlain(title, 20));
    return (
      fits &&
      buttons.length > 0 &&
      buttons.length <= 3 &&
      differIn(buttons, "id") &&
      differIn(buttons, "title") &&
      buttons
    );
  }
  const rows = action.sections.flatMap((section) => section.rows);
  const fits =
    within(action.button, 20) &&
    action.sections.every(({ title }) => within(title, 24)) &&
    rows.every(({ id, title, description = "-" }) => within(id, 200) && isPlain(title, 24) && isPlain(description, 72));
  return type === "list" && fits && rows.length > 0 && rows.length <= 10 && differIn(rows, "id") && rows;
}

function whatsAppSend({ messaging_product, to, recipient, text, interactive }, id) {
  const buttons = interactive ? whatsAppButtons(interactive) : [];
  const words = text?.body ?? interactive?.body.text;
  if (messaging_product !== "whatsapp" || !buttons || !within(words, text ? 4096 : 1024))
    return { reply: refusal(400, 131009, "Bad value") };
  const reply = { json: { messaging_product, messages: [{ id }] } };
  // A user id in `to` is accepted, and goes nowhere.
  if (!(to ? /^\d+$/.test(to) : recipient)) return { reply };
  return { reply, shown: { to: to ?? recipient, text: words, buttons, list: interactive?.action.button } };
}

function instagramSend({ recipient, message: { text, quick_replies = [] } }, id) {
  const fits =
    Buffer.byteLength(text) <= 1000 &&
    quick_replies.length <= 13 &&
    quick_replies.every(({ title, payload }) => within(title, 20) && within(payload, 1000));
  if (!text || !fits) return { reply: refusal(400, 100, "Length of param message[text] is too long") };
  const buttons = quick_replies.map(({ payload, title }) => ({ id: payload, title }));
  return {
    reply: { json: { recipient_id: recipient.id, message_id: id } },
    shown: { to: recipient.id, text, buttons },
  };
}

/**
 * The Graph API on loopback, with its limits and its errors. `shown` is what reached people's phones. `intercept` may
 * answer a send first, and `afterSend` runs between a message's arrival and the answer to its request. WhatsApp
 * messages reach the app only while it is among `subscribed`, at the most specific of `callbacks`.
 */
export async function startMeta() {
  const meta = { token: SECRETS.access_token, shown: [], intercept() {}, afterSend() {} };
  Object.assign(meta, { subscribed: [APP], callbacks: {}, mayManage: true });
  const api = await startApi(async ({ method, url, headers, body, index }, response) => {
    const { pathname, searchParams } = new URL(url, api.origin);
    if (pathname === "/cdn/story") return { body: "story bytes" };
    const token = searchParams.get("access_token") ?? headers.authorization?.replace("Bearer ", "");
    if (token !== meta.token) return refusal(401, 190, `Malformed access token ${token}`);
    if (pathname === `/v1/${BUSINESS_ACCOUNT}/subscribed_apps`) return subscribedApps(method);
    if (method === "GET" && pathname === "/v1/1001") return phoneNumber(searchParams.get("fields").split(","));
    if (method === "GET") return read(pathname);
    const send = { "/v1/1001/messages": whatsAppSend, "/v1/900/messages": instagramSend }[pathname];
    const intercepted = send ? await meta.intercept() : refusal(400, 100, "Unsupported post request");
    if (intercepted) return intercepted;
    const id = `mid.${index}`;
    const { reply, shown } = send(JSON.parse(body), id);
    if (shown) meta.shown.push({ id, ...shown });
    await meta.afterSend(meta.shown.at(-1), response);
    return response.destroyed ? undefined : reply;
  });

  function subscribedApps(method) {
    if (!meta.mayManage) return refusal(403, 200, "You do not have permission to access this field.");
    if (method === "POST") return { json: { success: meta.subscribed.push(APP) > 0 } };
    return { json: { data: meta.subscribed.map((id) => ({ whatsapp_business_api_data: { id, name: "An app" } })) } };
  }

  function phoneNumber(fields) {
    const ids = { PHONE_NUMBER: "1001", WABA: BUSINESS_ACCOUNT, BUSINESS: "3003", APP };
    const entities = Object.entries(ids).map(([entity_type, id]) => ({
      entity_type,
      id,
      can_send_message: "AVAILABLE",
    }));
    const all = {
      display_phone_number: "+1 555-0199",
      verified_name: "Shop",
      health_status: { can_send_message: "AVAILABLE", entities },
      webhook_configuration: meta.callbacks,
    };
    if (fields.some((field) => !all[field])) return refusal(400, 100, "Tried accessing nonexisting field");
    return { json: Object.fromEntries(fields.map((field) => [field, all[field]])) };
  }

  function read(path) {
    if (path === "/media/7") return { body: "photo bytes" };
    if (path === "/refresh_access_token") meta.token += "-renewed";
    const json = {
      "/v1/me": { user_id: "900", username: "shop" },
      "/v1/7": { url: meta.mediaUrl ?? `${api.origin}/media/7` },
      "/refresh_access_token": { access_token: meta.token, expires_in: 5_184_000 },
    }[path];
    return json ? { json } : refusal(400, 100, "Unsupported get request");
  }
  return Object.assign(meta, api, { sends: () => api.requests.filter(({ method }) => method === "POST") });
}

/** Meta escapes all but ASCII, so a body that is parsed and written again no longer fits its signature. */
const asMetaWrites = (json) =>
  JSON.stringify(json).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

export async function postSigned(url, json, secret = SECRETS.app_secret) {
  const body = typeof json === "string" ? json : asMetaWrites(json);
  const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  const response = await fetch(url, { method: "POST", body, headers: { "x-hub-signature-256": signature } });
  await response.text();
  return response.status;
}

let count = 0;

export function whatsAppChange(value, field = "messages") {
  const metadata = { display_phone_number: "15550199", phone_number_id: "1001" };
  const changes = [{ field, value: { messaging_product: "whatsapp", metadata, ...value } }];
  return { object: "whatsapp_business_account", entry: [{ id: "1", changes }] };
}

/** Each message is its text, or its fields. */
export function whatsAppMessages(messages, sender = ADA) {
  return whatsAppChange({
    contacts: [{ profile: { name: "Adá 🙂" }, wa_id: sender.from, user_id: sender.from_user_id }],
    messages: messages.map((message) => ({
      id: `wamid.${++count}`,
      timestamp: "1798900000",
      ...sender,
      ...(typeof message === "string" ? { type: "text", text: { body: message } } : message),
    })),
  });
}

export function instagramEvent(fields) {
  const event = { sender: { id: "77" }, recipient: { id: "900" }, timestamp: 1_798_900_000_000 + ++count, ...fields };
  if (event.message) event.message = { mid: `m.${count}`, ...event.message };
  return { object: "instagram", entry: [{ id: "900", time: event.timestamp, messaging: [event] }] };
}

export const WIRE = {
  whatsapp: {
    settings: { phone_number_id: "1001" },
    text: (text) => whatsAppMessages([text]),
    fromNobody: (text) => whatsAppMessages([text], {}),
    press: (reply, type = "button_reply") =>
      whatsAppMessages([{ type: "interactive", interactive: { type, [type]: reply } }]),
  },
  instagram: {
    settings: { account_id: "900" },
    text: (text) => instagramEvent({ message: { text } }),
    fromNobody: (text) => instagramEvent({ sender: {}, message: { text } }),
    press: ({ id, title }) => instagramEvent({ message: { text: title, quick_reply: { payload: id } } }),
  },
};
