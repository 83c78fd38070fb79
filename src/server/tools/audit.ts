import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import {
  activityQuery,
  activitySchema,
  auditEntrySchema,
  auditFilterSchema,
  auditQuery,
  changeSchema,
  changesQuery,
} from "../../api/audit.js";
import { pageOf } from "../../api/common.js";
import { readActivity } from "../../workspace/audit/activity.js";
import { callsAsCsv } from "../../workspace/audit/csv.js";
import { listCalls, listChanges } from "../../workspace/audit/entries.js";
import { type Route, route } from "../http/route.js";

const CSV_HEADERS = {
  "content-type": "text/csv; charset=utf-8",
  "content-disposition": 'attachment; filename="audit.csv"',
  "cache-control": "no-store",
};

export const auditRoutes: Route[] = [
  route({
    method: "GET",
    path: "/audit",
    summary: "List calls, newest first",
    needs: "workspace:read",
    query: auditQuery,
    reply: pageOf(auditEntrySchema),
    handle: ({ services, caller, query }) => listCalls(services.store.db, caller.workspaceId, query),
  }),
  route({
    method: "GET",
    path: "/audit/export",
    summary: "Download calls as CSV",
    needs: "workspace:read",
    query: auditFilterSchema,
    produces: "text/csv",
    async handle({ services: { store, log, lifetime }, caller, query, http }) {
      const lines = Readable.from(callsAsCsv(store.db, caller.workspaceId, query), { highWaterMark: 1 });
      // A failure breaks the connection off, so that nobody takes a part of the log for the whole.
      await pipeline(lines, http.env.outgoing.writeHead(200, CSV_HEADERS), { signal: lifetime.stopping }).catch((err) =>
        log.warn({ err, requestId: http.get("requestId") }, "export ended early"),
      );
      return RESPONSE_ALREADY_SENT;
    },
  }),
  route({
    method: "GET",
    path: "/audit/activity",
    summary: "Count calls and failures, with their latency, by hour or by day",
    needs: "workspace:read",
    query: activityQuery,
    reply: activitySchema,
    handle: ({ services, caller, query }) => readActivity(services.store, caller.workspaceId, query),
  }),
  route({
    method: "GET",
    path: "/audit/changes",
    summary: "List who changed what, newest first",
    needs: "workspace:read",
    query: changesQuery,
    reply: pageOf(changeSchema),
    handle: ({ services, caller, query }) => listChanges(services.store.db, caller.workspaceId, query),
  }),
];
