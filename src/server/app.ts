import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { notFound, Problem } from "../workspace/problem.js";
import type { Services } from "../workspace/services.js";
import { FEATURES } from "./features.js";
import { describeApi } from "./http/openapi.js";
import { problemOf, problemResponse } from "./http/problem-response.js";
import type { App } from "./http/route.js";
import { serveRoute } from "./http/serve-route.js";

export function createApp(services: Services): App {
  const { log } = services;
  const app: App = new Hono();

  app.use(async (http, next) => {
    const requestId = randomUUID();
    const startedAt = performance.now();
    http.set("requestId", requestId);
    http.env.outgoing.setHeader("x-request-id", requestId).setHeader("x-content-type-options", "nosniff");
    await next();
    // The route's pattern, since a path or a query can hold what a visitor wrote.
    const { method, routePath: route } = http.req;
    log.info(
      { requestId, method, route, status: http.res.status, ms: Math.round(performance.now() - startedAt) },
      "request",
    );
  });

  const routes = FEATURES.flatMap((feature) => feature.routes);
  let document: string | undefined;
  app.get("/api/v1/openapi.json", (http) => {
    document ??= JSON.stringify(describeApi(routes));
    return http.body(document, 200, { "content-type": "application/json" });
  });
  for (const route of routes) app.on(route.method, `/api/v1${route.path}`, (http) => serveRoute(route, services, http));
  for (const path of new Set(routes.map((route) => route.path))) {
    const allow = routes.flatMap((route) => (route.path === path ? route.method : [])).join(", ");
    app.all(`/api/v1${path}`, (http) => {
      http.env.outgoing.setHeader("allow", allow);
      throw new Problem(405, "method_not_allowed", `This route takes ${allow}.`);
    });
  }
  for (const feature of FEATURES) feature.mount?.(app, services);

  app.notFound(() => problemResponse(notFound("route")));
  app.onError((error, http) => problemResponse(problemOf(error, log, http.get("requestId"))));
  return app;
}
