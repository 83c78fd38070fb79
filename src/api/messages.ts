import { z } from "zod";
import type { Card } from "../protocol/card.js";
import type { HistoryEntry, Question } from "../protocol/history.js";
import type { JsonObject } from "../protocol/json.js";
import type { CallResult } from "../protocol/result.js";
import type { Trace } from "../protocol/trace.js";
import type { Citation, Confirmation, TurnEvent } from "../protocol/turn-event.js";
import { label, type ProblemDocument, pageQuery } from "./common.js";
import { type ConversationStatus, conversationSchema, roleSchema } from "./conversations.js";

/** A shape that is only ever sent, and is defined by its type. */
function described<Shape>(description: string): z.ZodType<Shape> {
  return z.looseObject({}).describe(description) as z.ZodType as z.ZodType<Shape>;
}

const id = label.optional().describe("Your own id for the message. Sending it again adds nothing.");
const seq = z.coerce.number().int().min(0);
const trace = described<Trace>("Why the turn went as it did. Its shape may change.");
const calls = z.array(
  described<{ tool: string; arguments: JsonObject; result: CallResult }>("{ tool, arguments, result }"),
);

export const settingSchema = z.strictObject({
  language: z
    .string()
    .regex(/^[a-z]{2,3}(?:[-_][a-z\d]{1,8}){0,4}$/i, "Write a language tag, like en or de-AT.")
    .optional(),
  time_zone: label.optional(),
  screen: label.optional(),
  url: z.string().max(8000).optional().describe("The page, which picks the screen when none is named."),
  page: z.record(z.string(), z.json()).optional().describe("For `{{page.KEY}}`."),
  user_token: z.string().max(8000).optional().describe("For `{{user}}`. Kept encrypted until it is no longer needed."),
});

export const visitorMessageSchema = settingSchema.extend({
  id,
  text: z.string().optional(),
  confirm: z.strictObject({ id: label, approved: z.boolean() }).optional(),
  draws_choices: z
    .boolean()
    .optional()
    .describe("You show `choices` yourself, with no numbers. Otherwise `text` ends with a numbered list of them."),
});
export type VisitorMessage = z.output<typeof visitorMessageSchema>;

export const memberMessageSchema = z.strictObject({ id, text: z.string() });
export type MemberMessage = z.output<typeof memberMessageSchema>;

const saidSchema = z.object({
  text: z.string(),
  text_beside_card: z.string().optional().describe("`text` without the lines that only repeat the card."),
  card: described<Card>("{ title, subtitle, link, image, metric, badges, items }").optional(),
  citations: z.array(described<Citation>("{ title, url }")).optional(),
  choices: z
    .array(z.object({ label: z.string() }))
    .optional()
    .describe("What the visitor can pick. Send a label as the next message."),
  numbered: z
    .literal(true)
    .optional()
    .describe("`text` ends with a numbered list of `choices`, so a number picks too."),
  offer: z.enum(["person", "ticket"]).optional().describe("What a plain yes would accept."),
  confirmation: described<Confirmation>("{ id, tool, arguments }").optional(),
  needsVerification: z.literal(true).optional(),
  team_request: z.string().optional().describe("The id of the request for the team that this is about."),
});
export type Said = z.output<typeof saidSchema>;

/** It holds nothing that the visitor may not see. */
export const messageSchema = saidSchema.extend({
  id: z.string(),
  seq: z.int().describe("Counts from 1 within the conversation, with no gaps."),
  role: roleSchema,
  turn_id: z.string().optional(),
  follow_up: z.literal(true).optional().describe("It came after its turn."),
  events: z.array(described<Extract<TurnEvent, { type: "event" }>>("What a follow-up fired.")).optional(),
  cancels: z.string().optional().describe("The id of a confirmation that can no longer be approved."),
  member_id: z.string().optional().describe("Who wrote it, or decided its `team_request`."),
  created_at: z.string(),
});
export type Message = z.output<typeof messageSchema>;

export const messagesQuery = pageQuery.extend({ cursor: seq.optional().describe("Only messages after this `seq`.") });
export const streamQuery = z.object({ after: seq.default(0).describe("A `seq`. `Last-Event-ID` comes before it.") });

export const replySchema = saidSchema.extend({
  turn_id: z.string(),
  asked: described<Question>("What the reply asks for: { tool, missing, arguments, candidates }").optional(),
  handoff: z.enum(["requested", "silent"]).optional().describe("`silent` while the conversation is with the team."),
  calls: calls.optional().describe("In the Playground."),
  trace: trace.optional().describe("In the Playground."),
});
export type Reply = z.output<typeof replySchema>;

export const turnSchema = z.object({
  id: z.string(),
  trace: trace.nullable().describe("`null` for a turn that was cut short and then settled from what it had stored."),
  calls: calls.optional().describe("In the Playground."),
});
export type TurnView = z.output<typeof turnSchema>;

export const checkQuery = z.object({ name: label.optional().describe("The first message when left out.") });
export const checkFileSchema = z.object({
  file: z.string().describe("A name for it in a project's `checks/`."),
  text: z.string().describe("YAML."),
});
export type CheckFile = z.output<typeof checkFileSchema>;

/** A conversation with all that was said and done in it. */
export const recordedSchema = conversationSchema.extend({
  messages: z.array(messageSchema),
  history: z.array(described<HistoryEntry>("What the assistant reads, calls and results included.")),
  turns: z.array(turnSchema),
});

/**
 * A reply as it is being written. `text_withdrawn` takes back the end of its text. `turn_started` comes again, and voids
 * what came before, if its server died.
 */
export type DraftEvent = { type: "turn_started"; turn_id: string } | TurnEvent;

/** The answer to one message, as a stream. */
export type ReplyEvent = DraftEvent | { type: "done"; reply: Reply } | { type: "error"; problem: ProblemDocument };

/** A conversation, as a stream. A stored message takes the place of its turn's draft, and `turn_silent` voids it. */
export type ConversationEvent =
  | DraftEvent
  | { type: "turn_silent"; turn_id: string }
  | { type: "message"; message: Message }
  | { type: "status"; status: ConversationStatus }
  | { type: "deleted" };
