import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Logger } from "pino";
import { createRuntime, type RuntimeOptions } from "../call/runtime.js";
import { openStore, type StoreLocation } from "../store/store.js";
import { createAuditLog } from "../workspace/audit/sink.js";
import { Lifetime } from "../workspace/lifetime.js";
import { DEFAULT_LIMITS, type Limits } from "../workspace/limits.js";
import type { OperatorSettings, Services } from "../workspace/services.js";
import { createApp } from "./app.js";
import { FEATURES } from "./features.js";

export interface ServerOptions extends StoreLocation, Partial<Omit<OperatorSettings, "limits">> {
  host: string;
  port: number;
  log: Logger;
  limits?: Partial<Limits>;
  /** The egress policy, the cap on calls, and the clock. */
  runtime?: RuntimeOptions;
}

export interface RunningServer {
  /** Where it listens, which behind a proxy is not its public URL. */
  url: string;
  services: Services;
  /** Takes no more requests, lets running turns and tasks finish, and closes everything. */
  stop(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, log } = options;
  const onError = (err: unknown): void => log.error({ err }, "background work failed");
  const lifetime = new Lifetime();
  try {
    const store = await openStore({ ...options, access: "server", now: options.runtime?.now, onError });
    lifetime.onClose(store.close);
    const audit = createAuditLog(store, onError);
    lifetime.onClose(() => audit.flush().catch(onError));
    const runtime = createRuntime({ ...options.runtime, audit, onError });
    lifetime.onClose(runtime.close);

    // Port 0 becomes a real one only now, and the features need the address.
    const http = createServer({ keepAliveTimeout: 65_000 });
    await once(http.listen(port, host), "listening");
    lifetime.stopping.addEventListener("abort", () =>
      lifetime.finish(Promise.all([drain(http), store.scheduler.stop()])),
    );
    const url = urlOf(http.address() as AddressInfo);
    const { publicUrl = url, trustProxy = [], smtpUrl, mailFrom, model, embedder } = options;
    const settings = {
      publicUrl,
      trustProxy,
      smtpUrl,
      mailFrom,
      model,
      embedder,
      limits: { ...DEFAULT_LIMITS, ...options.limits },
    };
    const services: Services = { store, runtime, log, lifetime, settings };

    const listener = getRequestListener(createApp(services).fetch, { overrideGlobalObjects: true });
    const started = start(services);
    http.on("request", (request, response) =>
      started.then(
        () => listener(request, response),
        () => response.destroy(),
      ),
    );
    await started;
    return { url, services, stop: () => lifetime.stop() };
  } catch (error) {
    await lifetime.stop();
    throw error;
  }
}

async function start(services: Services): Promise<void> {
  for (const feature of FEATURES) await feature.start?.(services);
  await services.store.scheduler.start();
}

/** A kept-alive connection outlives `close` unless it is idle at that moment, so idle ones are closed as they appear. */
async function drain(http: Server): Promise<void> {
  const closer = setInterval(() => http.closeIdleConnections(), 50);
  await new Promise((closed) => http.close(closed));
  clearInterval(closer);
}

function urlOf({ address, family, port }: AddressInfo): string {
  const host = address === "0.0.0.0" || address === "::" ? "localhost" : family === "IPv6" ? `[${address}]` : address;
  return `http://${host}:${port}`;
}
