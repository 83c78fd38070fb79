import { z } from "zod";
import { FAILURE_CODES } from "../protocol/result.js";
import { CHANNELS } from "../protocol/visitor.js";
import { label, pageQuery } from "./common.js";

export const CALL_KINDS = ["model", "test", "proactive", "poll", "delivery", "api", "mcp"] as const;

const moment = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], "Write a time like 2030-01-15T09:00:00Z, or a date.")
  .optional();
const period = { from: moment, to: moment.describe("Not included.") };

export const auditFilterSchema = z.object({
  ...period,
  tool: label.optional(),
  kind: label.optional().describe(`One of ${CALL_KINDS.join(", ")}.`),
  channel: z.enum([...CHANNELS, "test"]).optional(),
  outcome: z.enum(["ok", "failed"]).optional(),
  code: z.enum(FAILURE_CODES).optional(),
  status: z.coerce.number().int().min(100).max(999).optional().describe("The HTTP status that your API gave."),
  conversation: label.optional(),
});
export type AuditFilter = z.output<typeof auditFilterSchema>;

export const auditQuery = pageQuery.extend(auditFilterSchema.shape);

export const auditEntrySchema = z.object({
  id: z.string(),
  time: z.string(),
  tool: z.string(),
  revision: z.string().optional(),
  channel: z.string(),
  kind: z.string(),
  code: z.string().optional().describe("Left out when the call succeeded."),
  status: z.int().optional().describe("The HTTP status, when a response came."),
  durationMs: z.int(),
  requestId: z.string().describe("As your API saw it in the Request-Id header."),
  conversationId: z.string().optional(),
});
export type AuditEntryView = z.output<typeof auditEntrySchema>;

export const changesQuery = pageQuery.extend({
  ...period,
  action: label.optional().describe("Such as tool.saved or visitor.asserted."),
  actor: label.optional(),
  subject: label.optional(),
});
export type ChangesQuery = z.output<typeof changesQuery>;

export const changeSchema = z.object({
  id: z.string(),
  time: z.string(),
  actor: z.string(),
  action: z.string(),
  subject: z.string(),
});
export type ChangeView = z.output<typeof changeSchema>;

const latency = z.number().nullable().describe("Within 7%, over the calls that were sent. null when none was.");

export const callStatsSchema = z.object({
  calls: z.int(),
  failures: z.int(),
  error_rate: z.number().describe("From 0 to 1. A call that a rule stopped is no error."),
  failures_by_code: z.record(z.string(), z.int()),
  p50_ms: latency,
  p95_ms: latency,
});
export type CallStats = z.output<typeof callStatsSchema>;

export const activityQuery = z.object({
  range: z.enum(["24h", "7d", "30d", "90d"]).default("24h"),
  tool: label.optional(),
});
export type ActivityQuery = z.output<typeof activityQuery>;

export const activitySchema = z.object({
  step: z.enum(["hour", "day"]).describe("Hours for 24h and 7d, and otherwise days in UTC."),
  total: callStatsSchema,
  series: z.array(callStatsSchema.extend({ start: z.string() })).describe("Oldest first, with no gaps."),
});
export type Activity = z.output<typeof activitySchema>;
