import { z } from "zod";
import { label } from "./common.js";
import { webAddress } from "./names.js";

const sourceKind = z.enum(["text", "file", "url"]);
export type SourceKind = z.output<typeof sourceKind>;

const sourceStatus = z.enum(["queued", "reading", "embedding", "ready", "failed"]);
export type SourceStatus = z.output<typeof sourceStatus>;

const text = z
  .string()
  .regex(/[\p{L}\p{N}]/u, "Write some text.")
  .describe("Plain text or Markdown.");

const crawl = z.boolean().describe("Whether a web page brings the pages under it along.");
const refreshHours = z.int().min(0).max(8760).describe("How often an address is read again; 0 for never.");

export const newSourceSchema = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({
      kind: z.literal("text"),
      name: label,
      text,
      url: webAddress.optional().describe("For citations."),
    }),
    z.strictObject({
      kind: z.literal("url"),
      url: webAddress.describe("A help site, a page, a document or a sitemap."),
      crawl: crawl.default(true),
      refresh_hours: refreshHours.default(24),
    }),
  ],
  "Use kind: text or kind: url. A file goes to /knowledge/files.",
);
export type NewSource = z.output<typeof newSourceSchema>;

export const sourceChangesSchema = z
  .strictObject({ name: label, text, url: webAddress.nullable(), crawl, refresh_hours: refreshHours })
  .partial()
  .describe("A text has a name, a text and a url. An address has crawl and refresh_hours.");
export type SourceChanges = z.output<typeof sourceChangesSchema>;

export const uploadQuery = z.object({
  name: label.describe("The file's name, whose extension says its format."),
  replace: z.stringbool().optional().describe("Whether it may replace a file of the same name."),
});

const sourceProblem = z.object({
  document: z.string(),
  reason: z.string(),
  partial: z.boolean().optional().describe("True when the rest of the document is used."),
  kept: z.int().optional().describe("How many pages keep their last good text because of it."),
});
export type SourceProblem = z.output<typeof sourceProblem>;

export const sourceViewSchema = z.object({
  id: z.string(),
  kind: sourceKind,
  name: z.string(),
  url: z.string().nullable(),
  crawl,
  refresh_hours: refreshHours,
  status: sourceStatus,
  progress: z
    .object({ done: z.int(), total: z.int() })
    .describe("In passages while it is embedded, else in addresses."),
  documents: z.int(),
  passages: z.int(),
  embedded: z.int().nullable().describe("How many passages are found by meaning too. Null when that is not known."),
  characters: z.int(),
  problems: z.array(sourceProblem).describe("What the last reading could not read, and why."),
  created_at: z.string(),
  read_at: z.string().nullable().describe("When the passages in use were read."),
});
export type SourceView = z.output<typeof sourceViewSchema>;

export const sourceDetailSchema = sourceViewSchema.extend({ revision: z.int(), text: z.string().optional() });
export type SourceDetail = z.output<typeof sourceDetailSchema>;

export const searchSchema = z.strictObject({ text: z.string().trim().min(1).max(4000) });

const passages = z.array(
  z.object({
    title: z.string(),
    heading: z.string().optional(),
    url: z.string().optional(),
    text: z.string(),
    score: z.number(),
  }),
);

export const searchResultSchema = z.object({
  data: passages.describe("The passages that fit well."),
  loose: passages.describe("Looser fits, which only a model is given."),
});
export type SearchResult = z.output<typeof searchResultSchema>;
