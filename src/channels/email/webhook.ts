import { timingSafeEqual } from "hono/utils/buffer";
import type { Link, WebhookAnswer, WebhookRequest } from "../adapter.js";
import { readMail } from "./read-mail.js";
import type { Settings } from "./settings.js";

/** Takes one message as raw MIME. Whoever may post here can also write `Authentication-Results`, hence the secret. */
export async function webhook(link: Link<Settings>, { method, header, body }: WebhookRequest): Promise<WebhookAnswer> {
  const { webhook_secret } = link.settings;
  if (!webhook_secret || !(await timingSafeEqual(secretIn(header("authorization")), webhook_secret)))
    return { status: 401, body: "Send the channel's webhook secret as a bearer token, or as the Basic password." };
  if (method !== "POST") return { status: 405, body: "POST the message." };
  if (/^(?:multipart\/form-data|application\/json)/i.test(header("content-type") ?? "") || body.length === 0)
    return { status: 415, body: "Send the raw message as the whole body, with the type message/rfc822." };
  return { status: 200, body: "Stored.", events: [await readMail(link, body)] };
}

function secretIn(authorization = ""): string {
  const [, scheme = "", value = ""] = /^(bearer|basic) (.*)/i.exec(authorization) ?? [];
  return /basic/i.test(scheme)
    ? Buffer.from(value, "base64")
        .toString()
        .replace(/^[^:]*:/, "")
    : value;
}
