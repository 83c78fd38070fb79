import { z } from "zod";
import { jsonObject } from "./common.js";
import { conversationSchema } from "./conversations.js";

/** `cancelled` by a deletion or a restore, or `replaced` because the visitor asked again on other terms. */
export const REQUEST_STATUSES = ["waiting", "approved", "declined", "lapsed", "cancelled", "replaced"] as const;
export type RequestStatus = (typeof REQUEST_STATUSES)[number];

/** What came of an approval. `refused` is by a rule or an ownership check, and `changed` means that nothing was sent. */
export const REQUEST_OUTCOMES = ["sent", "refused", "changed", "failed", "unknown"] as const;
export type RequestOutcome = (typeof REQUEST_OUTCOMES)[number];

export const teamRequestSchema = z.object({
  id: z.string().describe("Stands for exactly these arguments, values, details and revision."),
  conversation_id: z.string(),
  visitor: conversationSchema.shape.visitor.describe("As they were when they said yes. The write is made as them."),
  tool: z.string(),
  title: z.string().describe("The tool's display name."),
  revision: z.string(),
  tool_changed: z
    .boolean()
    .describe("The tool has been edited, paused or deleted since, so an approval sends nothing."),
  arguments: jsonObject,
  values: jsonObject.describe("The parameters that code worked out."),
  details: z
    .array(z.object({ label: z.string(), value: z.string() }))
    .describe("What the visitor approved, untranslated."),
  rules: z
    .array(z.object({ index: z.int(), require: z.string(), message: z.string().optional() }))
    .describe("The `team` rules that do not hold."),
  status: z.enum(REQUEST_STATUSES),
  decided_by: z.string().nullable(),
  decided_at: z.string().nullable(),
  note: z.string().nullable(),
  outcome: z.enum(REQUEST_OUTCOMES).nullable().describe("`null` until an approved request has been carried out."),
  problem: z.string().nullable().describe("Why the outcome is not `sent`."),
  idempotency_key: z.string().nullable().describe("To look the write up at your API."),
  created_at: z.string(),
  lapses_at: z.string(),
});
export type TeamRequestView = z.output<typeof teamRequestSchema>;

export const waitingRequestsSchema = z.object({
  data: z.array(teamRequestSchema),
  next: z.string().nullable(),
  total: z.int().describe("How many are waiting."),
});
export type WaitingRequests = z.output<typeof waitingRequestsSchema>;

export const decisionSchema = z.strictObject({
  note: z
    .string()
    .trim()
    .max(1000)
    .regex(/^[\P{Cc}\t\r\n]*$/u, "Write this without control characters.")
    .optional()
    .describe("For the visitor, who gets it with the outcome."),
});
export type DecisionBody = z.output<typeof decisionSchema>;
