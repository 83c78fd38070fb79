import { getRequestListener } from "@hono/node-server";
import type { Logger } from "pino";
import type { AuditSink } from "../call/audit.js";
import { createRuntime, type RuntimeOptions } from "../call/runtime.js";
import type { StoreLocation } from "../store/database.js";
import { openStore } from "../store/store.js";
import { explained } from "../store/store-error.js";
import { createAuditLog } from "../workspace/audit/sink.js";
import { startBackgroundWork } from "../workspace/background.js";
import { Lifetime } from "../workspace/lifetime.js";
import { DEFAULT_LIMITS, type Limits } from "../workspace/limits.js";
import type { Metrics } from "../workspace/metrics.js";
import type { OperatorSettings, Services } from "../workspace/services.js";
import { createApp } from "./app.js";
import { admitting } from "./operations/admission.js";
import { listen } from "./operations/listen.js";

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
    const metrics = options.metricsToken ? (await import("./operations/prometheus.js")).createMetrics() : undefined;
    const store = await openStore({
      ...options,
      access: "server",
      now: options.runtime?.now,
      onError,
      onTask: metrics?.task,
    });
    lifetime.onClose(store.close);
    const audit = createAuditLog(store, onError);
    lifetime.onClose(() => audit.flush().catch(onError));
    const runtime = createRuntime({ ...options.runtime, audit: metrics ? counted(audit, metrics) : audit, onError });
    lifetime.onClose(runtime.close);

    // Port 0 becomes a real one only now, and the features need the address.
    const { http, url, drain } = await listen(host, port);
    lifetime.stopping.addEventListener("abort", () => {
      for (const ending of [drain(), store.scheduler.stop()]) lifetime.finish(ending).catch(onError);
    });
    const services: Services = { store, runtime, log, lifetime, metrics, settings: settingsOf(options, url) };

    const serve = admitting(getRequestListener(createApp(services).fetch, { overrideGlobalObjects: true }), services);
    const started = startBackgroundWork(services);
    http
      .on("error", onError)
      // Node accepts one connection a round. If each round also began a turn, the rest would queue where nothing can refuse them.
      .on("connection", () => store.scheduler.giveWay())
      .on("upgrade", (request, socket, head) => {
        const drop = (): void => void socket.destroy();
        socket.on("error", drop);
        // A phone call's is the only WebSocket, and its code is loaded for the first one.
        started
          .then(() => import("./channels/voice/handshake.js"))
          .then(({ acceptCall }) => acceptCall(services, request, socket, head))
          .catch(drop);
      })
      .on("request", (request, response) =>
        started.then(() => serve(request, response)).catch(() => response.destroy()),
      );
    await started.catch((error) => Promise.reject(explained(error, options)));
    return { url, services, stop: () => lifetime.stop() };
  } catch (error) {
    await lifetime.stop();
    throw error;
  }
}

function settingsOf(options: ServerOptions, url: string): OperatorSettings {
  const { publicUrl = url, trustProxy = [], smtpUrl, mailFrom, metricsToken, model, embedder } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  return { publicUrl, trustProxy, smtpUrl, mailFrom, metricsToken, model, embedder, limits };
}

function counted(audit: AuditSink, metrics: Metrics): AuditSink {
  return {
    beforeWrite: audit.beforeWrite?.bind(audit),
    record(entry): void {
      audit.record(entry);
      metrics.call(entry.durationMs / 1000, entry.kind ?? "api", entry.code ?? "ok");
    },
  };
}
