import type { SendMailOptions } from "nodemailer";
import type { Services } from "./services.js";

export type Mail = Pick<SendMailOptions, "from" | "replyTo" | "inReplyTo" | "references" | "messageId" | "headers"> & {
  /** One bare address. */
  to: string;
  subject: string;
  text: string;
  html?: string;
};

const TIMEOUT_MS = 15_000;

/** Resolves when the operator's mail server has accepted the message. Throws when it has not, or when there is none. */
export async function sendMail({ settings }: Services, mail: Mail): Promise<void> {
  const { smtpUrl, mailFrom, publicUrl } = settings;
  if (!smtpUrl) throw new Error("No mail server is set up. Start the server with --smtp-url.");
  const { createTransport } = await import("nodemailer");
  const transport = createTransport({
    url: smtpUrl,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  await transport.sendMail({
    ...mail,
    from: mail.from ?? mailFrom ?? `no-reply@${new URL(publicUrl).hostname}`,
    // As an object, so that a comma in it cannot add a recipient.
    to: { name: "", address: mail.to },
    disableFileAccess: true,
    disableUrlAccess: true,
  });
}
