import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/**
 * A real SMTP server on loopback until the current test ends. `mails` holds `{ from, to, raw }` for each message that
 * it accepted, and it refuses all while `refusing` is true.
 */
export async function startSmtp() {
  const smtp = { mails: [], refusing: false };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    closeTimeout: 1,
    async onData(stream, { envelope }, done) {
      const raw = await text(stream);
      if (smtp.refusing) return done(Object.assign(new Error("Try again later"), { responseCode: 451 }));
      smtp.mails.push({ from: envelope.mailFrom.address, to: envelope.rcptTo.map(({ address }) => address), raw });
      done();
    },
  });
  // A client that is killed resets its connection.
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  return Object.assign(smtp, { url: `smtp://127.0.0.1:${server.server.address().port}` });
}

/** The six digits in a verification mail, whose body has them on a line of their own. */
export function codeIn({ raw }) {
  return /^(\d{6})\r?$/m.exec(raw)?.[1];
}
