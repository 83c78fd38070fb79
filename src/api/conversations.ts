import { z } from "zod";
import { CHANNELS, type Visitor } from "../protocol/visitor.js";
import { label, pageQuery, statedVisitorSchema } from "./common.js";

/** `waiting` for a person, `taken` by one, or `closed` because another identity took the visitor's place. */
export const STATUSES = ["open", "waiting", "taken", "closed"] as const;
export type ConversationStatus = (typeof STATUSES)[number];

/** Why a person should look. */
export const FLAGS = ["outcome_unknown", "turn_failed", "delivery_failed", "contact_form"] as const;
export type Flag = (typeof FLAGS)[number];

/** Who speaks for the visitor: a caller of the API, a member trying things out, or the visitor on their own channel. */
export const ORIGINS = ["api", "playground", "channel"] as const;
export type Origin = (typeof ORIGINS)[number];

export const roleSchema = z.enum(["user", "assistant", "member"]);
const channel = z.enum([...CHANNELS, "test"]);
const visitor: z.ZodType<Visitor> = statedVisitorSchema.extend({
  id: z.string(),
  identitySource: z.string().optional(),
});

export const newConversationSchema = z.strictObject({
  channel: channel.default("website").describe("Which tools are offered. `test` offers paused ones too."),
  agent: label.optional().describe("The default agent when left out."),
  visitor: statedVisitorSchema.optional().describe("Needs `visitor:assert`."),
  playground: z.boolean().default(false).describe("Replies show raw results, and come with their calls and trace."),
});
export type NewConversation = z.output<typeof newConversationSchema>;

export const conversationSchema = z.object({
  id: z.string(),
  agent_id: z.string(),
  channel,
  origin: z.enum(ORIGINS),
  visitor: visitor.nullable(),
  language: z.string().nullable(),
  status: z.enum(STATUSES),
  member: z.string().nullable().describe("Who has taken it over."),
  flag: z.enum(FLAGS).nullable(),
  team_requests: z.int().describe("How many of its requests for the team have not ended."),
  last_seq: z.int(),
  last_message: z.object({ role: roleSchema, text: z.string() }).nullable().describe("Its beginning."),
  created_at: z.string(),
  updated_at: z.string().describe("The time of the last message."),
});
export type ConversationView = z.output<typeof conversationSchema>;

export const inboxQuery = pageQuery.extend({
  cursor: z
    .string()
    .regex(/^\d{1,15}\.\w{1,64}$/, "Give the `next` of the page before.")
    .optional(),
  status: z.enum(STATUSES).optional(),
  flagged: z.stringbool().optional(),
  team_requests: z.stringbool().optional().describe("Whether it has a request for the team that has not ended."),
  channel: channel.optional(),
  agent: label.optional().describe("A name or an id."),
  origin: z.enum(ORIGINS).optional(),
  visitor: label.optional().describe("A visitor's id."),
});
export type InboxQuery = z.output<typeof inboxQuery>;

/** After `stale`, which also opens the stream, changes may have been missed: read the list again. */
export type InboxEvent =
  { type: "conversation"; conversation: ConversationView } | { type: "deleted"; id: string } | { type: "stale" };

export const usageQuery = z.object({ days: z.coerce.number().int().min(1).max(400).default(30) });

export const usageSchema = z.object({
  tokens_per_day: z.int().describe("Past this, the built-in engine answers until midnight UTC."),
  data: z
    .array(
      z.object({
        day: z.string(),
        turns: z.int(),
        requests: z.int().describe("To a model."),
        input_tokens: z.int(),
        output_tokens: z.int(),
        budget_spent: z.boolean(),
      }),
    )
    .describe("Every UTC day, oldest first."),
});
export type Usage = z.output<typeof usageSchema>;
