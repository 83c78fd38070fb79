import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startMailbox } from "../../demo/mailbox.js";
import { startShop } from "../../demo/shop.js";
import { storefront } from "../../demo/storefront/index.js";
import { createTransport } from "../../egress/transport.js";
import { type RunningServer, type ServerOptions, startServer } from "../../server/server.js";
import type { ServeFlags } from "../serve-settings.js";
import { note, paint } from "../terminal.js";
import { furnish } from "./furnish.js";

/**
 * A server with the plant shop in it. Anybody who reaches the storefront can sign in as the owner, so whatever the flags
 * say it listens on loopback, and has a store and a mail server of its own.
 */
export async function startDemo(options: ServerOptions, flags: ServeFlags): Promise<RunningServer> {
  const data = mkdtempSync(join(tmpdir(), "splicebox-demo-"));
  process.on("exit", () => rmSync(data, { recursive: true, force: true }));
  // A terminal that is closed would otherwise end the process with the folder left behind.
  process.on("SIGHUP", () => process.exit(1));
  const closers: (() => Promise<void>)[] = [];
  async function stop(): Promise<void> {
    for (const close of closers.toReversed()) await close();
  }

  try {
    const [shop, mailbox] = await Promise.all([startShop(), startMailbox()]);
    closers.push(shop.close, mailbox.close);
    const { port, log, limits, model, embedder, runtime } = options;
    const allow = [...(runtime?.allow ?? []), shop.variables.DEMO_SHOP_HOST];
    const own = { host: "127.0.0.1", data, smtpUrl: mailbox.smtpUrl, runtime: { ...runtime, allow } };
    const startOn = (at: number): Promise<RunningServer> =>
      startServer({ ...own, log, limits, model, embedder, port: at });
    const server = await startOn(port).catch((error) =>
      error.cause === "EADDRINUSE" && !flags.port ? startOn(0) : Promise.reject(error),
    );
    const transport = createTransport({ allow: [new URL(server.url).host] });
    closers.push(server.stop, () => transport.close());
    shop.show(storefront({ ...(await furnish(server, shop, transport)), mails: mailbox.mails }));
    printLinks(shop.url, server.url);
    return { ...server, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function printLinks(shopUrl: string, serverUrl: string): void {
  note(`
${paint("bold", "The Splicebox demo is running.")}

  Storefront  ${paint("cyan", shopUrl)}
  Dashboard   ${paint("cyan", `${shopUrl}/dashboard`)}  (signs you in at ${serverUrl})
  Mailbox     ${paint("cyan", `${shopUrl}/mailbox`)}

Only this machine can reach it. Ctrl-C stops it and deletes its data.
For a server that keeps its data, run "splicebox serve" without --demo.
`);
}
