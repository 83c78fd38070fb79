import { timingSafeEqual } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { countOverdue } from "../../store/task-leases.js";
import { Problem } from "../../workspace/problem.js";
import type { Services } from "../../workspace/services.js";
import { hashToken } from "../../workspace/tokens.js";
import type { Feature, Http } from "../http/route.js";

const PROBE_MS = 2000;
const UNCACHED = { "cache-control": "no-store" };

export const operations: Feature = {
  routes: [],
  mount(app, services): void {
    const isReady = readinessOf(services);
    app.get("/healthz", (http) => http.text("ok", 200, UNCACHED));
    app.get("/readyz", async (http) =>
      (await isReady()) ? http.text("ready", 200, UNCACHED) : http.text("the database does not answer", 503, UNCACHED),
    );
    app.get("/metrics", (http) => serveMetrics(services, http));
  },
};

/** Anyone may ask, so those who ask together share one query. */
function readinessOf({ store }: Services): () => Promise<boolean> {
  let probe: Promise<boolean> | undefined;
  return () => {
    probe ??= store.db
      .selectFrom("meta")
      .select("id")
      .execute()
      .then(Boolean, () => false)
      .finally(() => {
        probe = undefined;
      });
    return Promise.race([probe, setTimeout(PROBE_MS, false, { ref: false })]);
  };
}

/** The figures span all workspaces, so no workspace's key opens them. */
async function serveMetrics({ metrics, settings, store }: Services, http: Http): Promise<Response> {
  if (!metrics || !settings.metricsToken) {
    throw new Problem(404, "not_found", "Metrics are off. Start the server with SPLICEBOX_METRICS_TOKEN.");
  }
  const given = http.req.header("authorization")?.replace(/^Bearer +/i, "") ?? "";
  if (!timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(settings.metricsToken)))) {
    throw new Problem(401, "unauthorized", "Send the metrics token as `Authorization: Bearer TOKEN`.");
  }
  // The rest matters most when the database is away.
  const counting = countOverdue(store.db, store.now()).catch(() => []);
  const overdue = await Promise.race([counting, setTimeout(PROBE_MS, [], { ref: false })]);
  return http.body(await metrics.render(overdue), 200, { ...UNCACHED, "content-type": "text/plain; version=0.0.4" });
}
