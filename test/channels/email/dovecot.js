import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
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
function configuration(home, port, tlsPort) {
  const { uid, gid, username } = userInfo();
  const owner = uid === 0 ? "uid=65534 gid=65534" : `uid=${uid} gid=${gid}`;
  const users = `default_login_user = ${username}\ndefault_internal_user = ${username}\ndefault_internal_group = ${gid}`;
  return `${uid === 0 ? "" : users}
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
  driver = static
  args = password=${PASSWORD}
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

/** A real Dovecot on loopback, with one mailbox, until the current test ends. */
export async function startDovecot() {
  const home = mkdtempSync(join(tmpdir(), "splicebox-imap-"));
  for (const folder of ["", "mail", "mail/new", "mail/cur", "mail/tmp"]) {
    mkdirSync(join(home, folder), { recursive: true });
    chmodSync(join(home, folder), folder ? 0o777 : 0o755);
  }
  const [port, tlsPort] = await freePorts();
  writeFileSync(join(home, "conf"), configuration(home, port, tlsPort));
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
  await eventually(() => withClient(async () => {}));

  let delivered = 0;
  return {
    port,
    tlsPort,
    withClient,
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
