import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ImapFlow } from "imapflow";
import { onTestFinished } from "vitest";
import { eventually } from "../../conversations/shop.js";
import { DOVECOT } from "../../support/programs.js";
import { HELP } from "./mail.js";

export const TLS = fileURLToPath(new URL("../../fixtures/tls", import.meta.url));
export const PASSWORD = "marker-imap-password";

async function freePorts() {
  const servers = [1, 2].map(() => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Dovecot 2.3's syntax. It reads no mail as root, so root lends the mailbox to nobody. */
function configuration(home, port, tlsPort, tokenInfo) {
  const { uid, gid, username } = userInfo();
  const owner = uid === 0 ? "uid=65534 gid=65534" : `uid=${uid} gid=${gid}`;
  const users = `default_login_user = ${username}\ndefault_internal_user = ${username}\ndefault_internal_group = ${gid}`;
  const passdb = tokenInfo ? `driver = oauth2\nargs = ${home}/oauth2` : `driver = static\nargs = password=${PASSWORD}`;
  return `${uid === 0 ? "" : users}
auth_mechanisms = ${tokenInfo?.mechanisms ?? "plain"}
base_dir = ${home}/run
state_dir = ${home}/state
log_path = ${home}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <${TLS}/shop.pem
ssl_key = <${TLS}/shop.key
first_valid_uid = 1
auth_failure_delay = 0
mail_fsync = never
mail_location = maildir:${home}/mail
passdb {
${passdb}
}
userdb {
  driver = static
  args = ${owner} home=${home}/mail
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
  inet_listener imaps {
    port = ${tlsPort}
  }
}
`;
}

/**
 * A real Dovecot on loopback, with one mailbox, until the current test ends. With `tokenInfo: { url, mechanisms }` it
 * takes no password, and asks that URL about each access token.
 */
export async function startDovecot({ tokenInfo } = {}) {
  const home = mkdtempSync(join(tmpdir(), "splicebox-imap-"));
  for (const folder of ["", "mail", "mail/new", "mail/cur", "mail/tmp"]) {
    mkdirSync(join(home, folder), { recursive: true });
    chmodSync(join(home, folder), folder ? 0o777 : 0o755);
  }
  const [port, tlsPort] = await freePorts();
  writeFileSync(join(home, "conf"), configuration(home, port, tlsPort, tokenInfo));
  writeFileSync(join(home, "oauth2"), `tokeninfo_url = ${tokenInfo?.url}\nusername_attribute = email\n`);
  const child = spawn(DOVECOT, ["-F", "-c", join(home, "conf")], { stdio: ["ignore", "ignore", "inherit"] });
  const ended = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });

  async function withClient(work) {
    const auth = { user: HELP, pass: PASSWORD };
    const client = new ImapFlow({ host: "127.0.0.1", port, secure: false, doSTARTTLS: false, auth, logger: false });
    await client.on("error", () => {}).connect();
    await client.mailboxOpen("INBOX");
    return work(client).finally(() => client.logout());
  }
  await eventually(async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "data").finally(() => socket.destroy());
  });
  const logged = (pattern) => readFileSync(join(home, "log"), "utf8").match(pattern) ?? [];
  const logins = () => logged(/(?<=Login: .*mpid=)\d+/g);
  const sessions = () => logins().filter((id) => logged(new RegExp(`<${id}><.*Disconnected`)).length === 0);

  let delivered = 0;
  return {
    port,
    tlsPort,
    withClient,
    /** The process ids of all sign-ins, and of those that are still connected. */
    logins,
    sessions,
    /** Ends each session with a BYE, as Microsoft 365 does when its token expires. */
    endSessions() {
      for (const id of sessions()) process.kill(Number(id));
    },
    settings: { imap_host: "127.0.0.1", imap_port: tlsPort, imap_security: "tls", imap_password: PASSWORD },
    /** As a mail server puts it into a Maildir. */
    deliver(raw, at = new Date()) {
      const name = `${1_000_000 + delivered++}.test`;
      const draft = join(home, "mail/tmp", name);
      writeFileSync(draft, raw);
      chmodSync(draft, 0o666);
      utimesSync(draft, at, at);
      renameSync(draft, join(home, "mail/new", name));
    },
    /** Numbers the folder's mail anew, as a move to another server does. */
    renumber() {
      for (const file of ["dovecot-uidlist", "dovecot.index", "dovecot.index.log", "dovecot.index.cache"])
        rmSync(join(home, "mail", file), { force: true });
    },
  };
}
