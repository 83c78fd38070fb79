import PostalMime from "postal-mime";
import { expect } from "vitest";
import { eventually } from "../../conversations/shop.js";
import { startTestServer } from "../../support/server.js";
import { startSmtp } from "../../support/smtp.js";
import { HELP, lookupText } from "./mail.js";

export const SECRET = "a-webhook-secret-of-some-length";

export const startMailServer = (kind, { runtime, ...options } = {}) =>
  startTestServer(kind, { runtime: { lookupText, ...runtime }, ...options });

/** Connects the email channel of this server to an SMTP server of its own. */
export async function openDesk(server, more = {}) {
  const smtp = await startSmtp();
  const settings = {
    address: HELP,
    name: "Shop",
    smtp_host: "127.0.0.1",
    smtp_port: Number(new URL(smtp.url).port),
    smtp_security: "none",
    webhook_secret: SECRET,
    ...more,
  };
  const saved = await server.request("PUT", "/channels/email", settings);
  if (saved.status !== 200) throw new Error(saved.text);

  const post = (body, headers = { authorization: `Bearer ${SECRET}` }) =>
    fetch(server.url + new URL(saved.body.webhook_url).pathname, { method: "POST", headers, body });
  const read = async (path) => (await server.request("GET", path)).body.data;

  /** Waits for the mail with this number, counting from 1. */
  async function answer(number) {
    await eventually(async () => {
      if (smtp.mails.length < number) await server.advance?.(2000);
      expect(smtp.mails.length).toBeGreaterThanOrEqual(number);
    });
    const { raw, to } = smtp.mails[number - 1];
    return { ...(await PostalMime.parse(raw)), recipients: to, raw };
  }

  return {
    smtp,
    settings,
    post,
    answer,
    async ask(raw) {
      const next = smtp.mails.length + 1;
      expect((await post(raw)).status).toBe(200);
      return answer(next);
    },
    /** Runs all that is due, and all that this makes due. */
    async settle() {
      for (let round = 0; round < 3; round++) await server.advance(2500);
    },
    conversations: () => read("/conversations"),
    of: ({ id }, what) => read(`/conversations/${id}/${what}`),
  };
}
