import { isIP, type Socket } from "node:net";
import { connect, type TLSSocket } from "node:tls";
import type { ImapFlow, MailboxObject } from "imapflow";
import { bareHost } from "../../egress/allowlist.js";
import type { Sockets } from "../../egress/connector.js";
import { reach, TIMEOUT_MS } from "./reach.js";
import type { MailServer } from "./settings.js";

export interface Mailbox extends MailServer {
  folder: string;
  /** The most that is read of one message. */
  maxBytes: number;
}

/** Signs in and opens the folder read-only for `work`. Nothing in the mailbox is changed, not even a flag. */
export async function withMailbox<Result>(
  sockets: Sockets,
  target: Mailbox,
  work: (client: ImapFlow, mailbox: MailboxObject) => Promise<Result>,
): Promise<Result> {
  const { ImapFlow } = await import("imapflow");
  const { url, security, user, password, folder, maxBytes } = target;
  const host = bareHost(url.hostname);
  const socket = await reach(sockets, target);
  const startTls = (done: () => void): TLSSocket =>
    connect({ socket, host, servername: isIP(host) ? undefined : host, secureContext: sockets.secureContext() }, done);
  const client = new ImapFlow({
    host,
    port: Number(url.port),
    secure: security === "tls",
    doSTARTTLS: security === "starttls",
    auth: { user, pass: password },
    transport: {
      connect({ secure }, done): Socket {
        if (secure) return startTls(done);
        setImmediate(done);
        return socket;
      },
      upgrade: (_socket, _options, done) => startTls(done),
    },
    logger: false,
    disableAutoIdle: true,
    disableCompression: true,
    connectionTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
    maxResponseSize: maxBytes + 65_536,
  });
  // The command that was under way fails with it.
  client.on("error", () => {});
  try {
    await client.connect();
    const result = await work(client, await client.mailboxOpen(folder, { readOnly: true }));
    await client.logout();
    return result;
  } catch (error) {
    // imapflow's own message is only "Command failed".
    const { responseText } = error as { responseText?: string };
    throw responseText ? new Error(responseText) : error;
  } finally {
    client.close();
    socket.destroy();
  }
}
