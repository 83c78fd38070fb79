import type { SendMailOptions } from "nodemailer";
import MailComposer from "nodemailer/lib/mail-composer";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import XOAuth2 from "nodemailer/lib/xoauth2";
import { bareHost } from "../../egress/allowlist.js";
import type { Link, SendResult } from "../adapter.js";
import { signIn } from "./oauth.js";
import { reach, TIMEOUT_MS } from "./reach.js";
import { type MailServer, type Settings, serverOf } from "./settings.js";

type Failure = Exclude<SendResult, { status: "sent" }>;
type Step = (smtp: SMTPConnection, done: (error?: Error | null) => void) => void;

/** Gives nothing when the server has accepted the message. */
export async function sendBySmtp(link: Link<Settings>, mail: SendMailOptions): Promise<Failure | undefined> {
  let hasBegun = false;
  try {
    const message = new MailComposer({ ...mail, disableFileAccess: true, disableUrlAccess: true }).compile();
    const bytes = await message.build();
    await withSmtp(link, (smtp, done) => {
      hasBegun = true;
      smtp.send(message.getEnvelope(), bytes, done);
    });
    return undefined;
  } catch (thrown) {
    const { message: error, responseCode, code } = thrown as Error & { responseCode?: number; code?: string };
    if (!hasBegun) return { status: "later", error, isFault: true };
    if (responseCode) return { status: responseCode < 500 ? "later" : "failed", error };
    // A connection that broke off may have carried the whole message first.
    return { status: code === "EENVELOPE" ? "failed" : "outcome_unknown", error };
  }
}

/** Signs in, and then takes one more step if there is one. */
export async function withSmtp(link: Link<Settings>, last?: Step, stopping?: AbortSignal): Promise<void> {
  const { sockets } = link.transport;
  // The settings' schema requires its host.
  const server = { ...(serverOf(link.settings, "smtp") as MailServer), stopping };
  const { url, security, user, password: pass } = server;
  const smtp = new SMTPConnection({
    connection: await reach(sockets, server),
    host: bareHost(url.hostname),
    port: Number(url.port),
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
    tls: security === "none" ? undefined : { secureContext: sockets.secureContext() },
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  const take = (step: Step): Promise<void> =>
    new Promise((resolve, reject) => {
      smtp.on("error", reject);
      // An error that ends the connection is told just after the end, and says more.
      smtp.on("end", () => setImmediate(reject, new Error("The mail server closed the connection.")));
      step(smtp, (error) => (error ? reject(error) : resolve()));
    });
  try {
    await take((_, done) => smtp.connect(done));
    await signIn(link, server, async (token) => {
      const auth = token ? { user, oauth2: givenToken(user, token) } : pass && { user, pass };
      if (auth) await take((_, done) => smtp.login(auth, done));
    });
    if (last) await take(last);
    smtp.quit();
  } catch (error) {
    smtp.close();
    throw error;
  }
}

/** Left to itself, nodemailer would fetch a new token outside the egress policy. */
function givenToken(user: string, token: string): XOAuth2 {
  return new XOAuth2({ user, provisionCallback: (_user, _renew, done) => done(null, token) });
}
