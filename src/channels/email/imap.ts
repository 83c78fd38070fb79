import { isIP, type Socket } from "node:net";
import { connect, type TLSSocket } from "node:tls";
import type { ImapFlow, MailboxObject } from "imapflow";
import { bareHost } from "../../egress/allowlist.js";
import type { HeldConnection, Link } from "../adapter.js";
import { signIn } from "./oauth.js";
import { reach, TIMEOUT_MS } from "./reach.js";
import { type MailServer, type Settings, serverOf } from "./settings.js";

export interface Mailbox extends MailServer {
  folder: string;
  /** The most that is read of one message. */
  maxBytes: number;
}

type Work<Result> = (client: ImapFlow, folder: MailboxObject) => Promise<Result>;

/** A signed-in IMAP connection. Nothing in the mailbox is changed through it, not even a flag. */
export interface MailboxConnection extends HeldConnection {
  /** Opens the folder read-only for `work`, and then waits in IDLE. A failure closes the connection. */
  look<Result>(work: Work<Result>): Promise<Result>;
}

export function mailboxOf(settings: Settings, maxBytes: number): Mailbox | undefined {
  const server = serverOf(settings, "imap");
  return server && { ...server, folder: settings.imap_folder || "INBOX", maxBytes };
}

/** Throws unless the folder can be opened. */
export async function tryMailbox(link: Link<Settings>, target: Mailbox): Promise<void> {
  const connection = await connectMailbox(link, target, () => {});
  await connection.look(async () => connection.close());
}

export async function connectMailbox(
  link: Link<Settings>,
  target: Mailbox,
  onMail: () => void,
): Promise<MailboxConnection> {
  const client = await signIn(link, target, (token) => connectClient(link, target, token));
  client.on("exists", onMail);
  return {
    get isOpen(): boolean {
      return client.usable;
    },
    close: () => client.close(),
    async look<Result>(work: Work<Result>): Promise<Result> {
      try {
        // Only opening the folder gives its current UIDNEXT and UIDVALIDITY.
        const result = await work(client, await client.mailboxOpen(target.folder, { readOnly: true }));
        // The next look ends it, and finds out if it broke.
        client.idle().catch(() => {});
        return result;
      } catch (error) {
        client.close();
        throw error;
      }
    },
  };
}

async function connectClient(link: Link<Settings>, target: Mailbox, accessToken?: string): Promise<ImapFlow> {
  const { ImapFlow } = await import("imapflow");
  const { sockets } = link.transport;
  const { url, security, user, password, maxBytes } = target;
  const host = bareHost(url.hostname);
  const socket = await reach(sockets, target);
  const startTls = (done: () => void): TLSSocket =>
    connect({ socket, host, servername: isIP(host) ? undefined : host, secureContext: sockets.secureContext() }, done);
  const client = new ImapFlow({
    host,
    port: Number(url.port),
    secure: security === "tls",
    doSTARTTLS: security === "starttls",
    auth: accessToken ? { user, accessToken } : { user, pass: password },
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
  // The command that was under way fails with the error.
  client.on("error", () => {}).on("close", () => socket.destroy());
  try {
    await client.connect();
    return client;
  } catch (error) {
    client.close();
    socket.destroy();
    throw error;
  }
}
