import pino, { type Logger } from "pino";
import { variablesOf } from "../../project/variables.js";
import { createLog } from "../../server/log.js";
import { type RunningServer, type ServerOptions, startServer } from "../../server/server.js";
import { createSetupLink } from "../../workspace/team/accounts/setup.js";
import { openModels } from "../models.js";
import { networkOf } from "../network.js";
import type { ServeFlags } from "../serve-settings.js";
import { settingsOf } from "../serve-settings.js";
import { locationOf } from "../store-options.js";
import { note, paint } from "../terminal.js";

export async function runServe(flags: ServeFlags): Promise<void> {
  const { logLevel, maxCalls, ...settings } = settingsOf(flags);
  const location = locationOf(flags);
  const start = flags.demo ? (await import("../demo/serve-demo.js")).startDemo : startAndAnnounce;
  const network = networkOf(flags);
  const log = openLog(logLevel);
  const variables = variablesOf(process.env);
  const models = openModels(flags, { agent: {}, variables, network }, ({ model, done }) => {
    if (done) log.info({ model }, "embedding model fetched");
  });
  const stopAsked = stopSignal();
  try {
    const { model, embedder } = models;
    const metricsToken = variables.SPLICEBOX_METRICS_TOKEN?.trim();
    const runtime = { ...network, maxCalls };
    const server = await start({ ...settings, ...location, log, model, embedder, metricsToken, runtime }, flags);
    log.info({ url: server.url, store: server.services.store.kind, model: models.name }, "ready");
    log.flush();

    log.info({ signal: await stopAsked }, "stopping");
    leaveAfter(settings.limits.stop_seconds, log);
    await server.stop();
    log.info("stopped");
    await flushed(log);
  } finally {
    await models.close();
  }
}

async function startAndAnnounce(options: ServerOptions): Promise<RunningServer> {
  const server = await startServer(options);
  const setupLink = await createSetupLink(server.services).catch((err) => options.log.error({ err }, "no setup link"));
  note(`Splicebox is listening on ${paint("cyan", server.url)}`);
  if (setupLink) note(`Make the first account with this link, which works once: ${paint("cyan", setupLink)}`);
  return server;
}

/** Lines are gathered, since a write for each would cost more than its request. pino writes the rest at exit. */
function openLog(level: string): Logger {
  const destination = pino.destination({ sync: false, minLength: 8192, periodicFlush: 100, maxLength: 8_000_000 });
  // A full disk under the log must not take the server with it. At exit, pino would retry the failed write for ever.
  destination.on("error", () => {
    destination.flushSync = () => {};
  });
  return createLog(destination, level);
}

/** Writes the last lines before the exit, so that a log that cannot be written is noticed in time. */
function flushed(log: Logger): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, 1000);
    log.flush(() => resolve(clearTimeout(timer)));
  });
}

function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, resolve);
  });
}

/** What is cut off here is recovered by the next start, as after a crash. */
function leaveAfter(seconds: number, log: Logger): void {
  const leave = (): void => {
    log.warn("stopped before all work had finished");
    flushed(log).then(() => process.exit(1));
  };
  setTimeout(leave, seconds * 1000).unref();
  // npm and terminals pass one Ctrl-C on more than once, so only a later one means "now".
  setTimeout(() => stopSignal().then(leave), 1000).unref();
}
