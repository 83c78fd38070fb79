import { z } from "zod";
import { attachmentSchema } from "./channels.js";
import { pageQuery } from "./common.js";
import { conversationSchema } from "./conversations.js";
import { recordedSchema } from "./messages.js";
import { teamRequestSchema } from "./team-requests.js";

export const visitorSummarySchema = z.object({
  matched_by: z.enum(["address", "id"]).describe("`address` for an email address, or a phone number with a `+`."),
  conversations: z.int().describe("How many an erasure would delete."),
  unverified: z.int().describe("How many of those only claim the address."),
  messages: z.int(),
  attachments: z.int(),
  related: z
    .array(z.object({ id: z.string(), conversations: z.int() }))
    .describe("Other ids and addresses in those conversations, each with the conversations that would stay."),
});
export type VisitorSummary = z.output<typeof visitorSummarySchema>;

const unverified = z.boolean().describe("The sender gave the address and did not prove it.");

export const foundConversationSchema = conversationSchema.extend({ unverified });
export type FoundConversation = z.output<typeof foundConversationSchema>;

export const exportQuery = pageQuery.extend({
  limit: z.coerce.number().int().min(1).max(50).default(20),
  unverified: z
    .string()
    .regex(/^\w+(?:,\w+)*$/, "Write `all`, or conversation ids with commas between them.")
    .optional()
    .describe("Also export these conversations of unverified senders: ids with commas between them, or `all`."),
});
export type ExportQuery = z.output<typeof exportQuery>;

const exportedFileSchema = attachmentSchema.extend({
  base64: z.string().optional().describe("The file."),
  error: z.string().optional().describe("Why the file is missing."),
});
export type ExportedFile = z.output<typeof exportedFileSchema>;

export const exportedSchema = recordedSchema.extend({
  unverified,
  attachments: z.array(exportedFileSchema),
  requests: z.array(teamRequestSchema).describe("Those for the team."),
});
export type ExportedConversation = z.output<typeof exportedSchema>;
