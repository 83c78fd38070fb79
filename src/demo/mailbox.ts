import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

export interface Mail {
  id: number;
  to: string;
  subject: string;
  text: string;
}

export interface Mailbox {
  smtpUrl: string;
  /** The newest first. */
  mails: Mail[];
  close(): Promise<void>;
}

const KEPT = 50;

/** An SMTP server on loopback that keeps the latest mail, and passes none on. */
export async function startMailbox(): Promise<Mailbox> {
  const mails: Mail[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData(stream, { envelope }, done): void {
      const to = envelope.rcptTo.map(({ address }) => address).join(", ");
      buffer(stream)
        .then((raw) => PostalMime.parse(raw))
        .then(({ subject = "", text = "" }) => {
          mails.unshift({ id: (mails[0]?.id ?? 0) + 1, to, subject, text });
          mails.splice(KEPT);
          done();
        }, done);
    },
  });
  // A sender that drops its connection is no reason to stop.
  smtp.on("error", () => {});
  const listening = smtp.listen(0, "127.0.0.1");
  await once(listening, "listening");
  return {
    smtpUrl: `smtp://127.0.0.1:${(listening.address() as AddressInfo).port}`,
    mails,
    close: () => new Promise((closed) => smtp.close(closed)),
  };
}
