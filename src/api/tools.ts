import { z } from "zod";
import type { Card } from "../protocol/card.js";
import { type CallFailure, type CallSuccess, FAILURE_CODES } from "../protocol/result.js";
import type { RuleReport, Terms } from "../protocol/rules.js";
import { AUDIENCES } from "../tool/audience.js";
import { toolSchema } from "../tool/definition.js";
import { callStatsSchema } from "./audit.js";
import { jsonObject, label, statedVisitorSchema } from "./common.js";
import { editorHostsSchema, secretValuesSchema } from "./secrets.js";

const audience = z.object({
  access: z.enum(AUDIENCES).describe("Who can use it: anyone, verified visitors, or each for their own records."),
  access_required: z.boolean().describe("A save must state `verified_only`, as true or false."),
});

/** A stored tool. A credential's field is blank, and its path is in `stored_secrets`. */
export const toolViewSchema = toolSchema.extend({
  revision: z.int(),
  updated_at: z.string(),
  updated_by: z.string(),
  stored_secrets: z.array(z.string()),
  ...audience.shape,
  paused_reason: z.string().optional().describe("Why it is paused, whatever `enabled` says, until it is mended."),
  editor_hosts: editorHostsSchema,
});
export type ToolView = z.output<typeof toolViewSchema>;

export const listedToolSchema = toolViewSchema.extend({
  status: z.enum(["active", "paused", "over_plan"]),
  stats: callStatsSchema.describe("Today and the six days before, in UTC."),
});
export type ListedToolView = z.output<typeof listedToolSchema>;

/** A tool as the API shows it can be sent back as it is. */
export function definitionIn(view: Record<string, unknown>): Record<string, unknown> {
  const { revision, updated_at, updated_by, stored_secrets, editor_hosts, status, stats, ...rest } = view;
  const { access, access_required, paused_reason, ...definition } = rest;
  return definition;
}

/** A definition that has not been checked yet. */
export const draftSchema = z.record(z.string(), z.unknown());

export const newSecretsSchema = z.object({
  secrets: secretValuesSchema.default({}).describe("New named secrets. They are stored with the tool, or not at all."),
});

export const duplicateSchema = z.strictObject({ name: toolSchema.shape.name });

export const revisionSchema = z.object({
  revision: z.int(),
  author: z.string(),
  created_at: z.string(),
  changed: z.array(z.string()).describe("The fields that differ from the revision before."),
});
export type RevisionView = z.output<typeof revisionSchema>;

const fieldChange = z.object({ path: z.string(), before: z.unknown().optional(), after: z.unknown().optional() });
export type FieldChange = z.output<typeof fieldChange>;

export const revisionDetailSchema = revisionSchema.extend({
  definition: toolSchema,
  changes: z.array(fieldChange),
  editor_hosts: editorHostsSchema,
});
export type RevisionDetail = z.output<typeof revisionDetailSchema>;

export const compareQuery = z.object({
  against: z.coerce.number().int().min(1).optional().describe("What `changes` starts from: the one before by default."),
});

const finding = z.object({
  severity: z.enum(["error", "warning"]).describe("An error stops the save."),
  rule: z.string(),
  path: z.string(),
  message: z.string(),
});
export type ToolFinding = z.output<typeof finding>;

/** A draft that is well formed also gets its access. */
export const findingsSchema = audience.partial().extend({ findings: z.array(finding) });
export type ToolFindings = z.output<typeof findingsSchema>;

export const toolDraftSchema = z.strictObject({
  tool: draftSchema.describe(
    "A blank credential is taken from the stored tool of this name, if the origin is the same.",
  ),
  secrets: secretValuesSchema.default({}).describe("Named secrets that are not stored yet."),
});
export type ToolDraft = z.output<typeof toolDraftSchema>;

export const callSchema = z.strictObject({
  arguments: z.record(z.string(), z.unknown()).default({}),
  visitor: statedVisitorSchema.optional().describe("Needs `visitor:assert`."),
  language: label.optional(),
  screen: label.optional(),
  agent: label.optional(),
  page: jsonObject.optional(),
  user_token: z.string().max(8000).optional().describe("The visitor's own token for your API: {{user}}."),
});
export type CallRequest = z.output<typeof callSchema>;

export const resumeSchema = callSchema.omit({ arguments: true }).extend({ job: label.describe("The `pending.id`.") });

export const testSchema = callSchema.extend({
  dry_run: z.boolean().optional().describe("Makes the lookups and checks the rules, and does not send the request."),
});
export type TestRequest = z.output<typeof testSchema>;

export const draftTestSchema = testSchema.extend(toolDraftSchema.shape);

const headers = z.record(z.string(), z.string());
const exchange = z.object({
  request: z.object({ method: z.string(), url: z.string(), headers, body: z.string().nullable() }),
  response: z.object({ status: z.int(), headers, body: z.string() }).optional(),
});

const card = z.looseObject({ title: z.string() }) as unknown as z.ZodType<Card>;

const CODES = [
  "Why it failed. With these, the request was not sent:",
  "`refused_by_rule`: a rule does not hold, and `reason` is its message.",
  "`rule_undecided`: a rule could not be checked.",
  "`needs_team`: a person must decide, which happens only in a conversation.",
  "`terms_changed`: a value changed after it was approved.",
].join(" ");

const shownTerms = z.object({
  details: z.array(z.object({ label: z.string(), value: z.string() })).describe("The tool's `confirm_details`."),
  teamRules: z
    .array(z.object({ index: z.int(), require: z.string(), message: z.string().optional() }))
    .describe("The rules that leave this call to a person."),
});

const computed = jsonObject.describe("The parameters that code filled in.");

const ruleReport = z.object({
  lookups: z.array(
    z.object({ name: z.string(), tool: z.string(), data: z.unknown().optional(), problem: z.string().optional() }),
  ),
  values: computed,
  rules: z.array(
    z.object({
      require: z.string(),
      verdict: z.enum(["passed", "refused", "team", "undecided"]),
      message: z.string().optional(),
      values: jsonObject.describe("What the rule read and compared."),
      problem: z.string().optional(),
    }),
  ),
});

const resultFields = z.object({
  ok: z.boolean(),
  text: z.string().describe("What the model reads."),
  status: z.int().optional(),
  durationMs: z.number(),
  code: z.enum(FAILURE_CODES).optional().describe(CODES),
  detail: z.string().optional().describe("A failure's cause and fix."),
  reason: z.string().optional().describe("A rule's message, or the API's own reason for refusing, fit for a visitor."),
  accepted: z.boolean().optional().describe("The API took this write, and what failed came after."),
  data: z.unknown().optional(),
  empty: z.boolean().optional(),
  truncated: z.boolean().optional(),
  cached: z.boolean().optional(),
  card: card.optional(),
  pending: z.looseObject({ id: z.string() }).optional().describe("A job that has not finished."),
  terms: shownTerms.optional().describe("With `needs_team`."),
});
/** A call's result as a program gets it: without the values that code filled in. */
export type ProgramResult = CallSuccess | (Omit<CallFailure, "terms"> & { terms?: z.output<typeof shownTerms> });
export const callResultSchema = resultFields as unknown as z.ZodType<ProgramResult>;

const testFields = exchange.partial().extend({
  exchanges: z.array(exchange).describe("Every request of the call, polls included. `request` is the first."),
  event: z.object({ name: z.string(), data: z.unknown() }).optional().describe("What a conversation would emit."),
});

/** A dry run's result when the request would have been sent. */
export interface DryRunPass {
  ok: true;
  dry_run: true;
  durationMs: number;
}

/** `request` is missing when the call was refused before it left, and `response` when nothing came back. */
export type TestResult = (DryRunPass | (CallSuccess & { dry_run?: never }) | (CallFailure & { dry_run?: true })) &
  z.output<typeof testFields> & { terms?: Terms; report?: RuleReport };
export const testResultSchema = resultFields.extend({
  ...testFields.shape,
  text: resultFields.shape.text.optional(),
  dry_run: z.literal(true).optional().describe("The request was not sent. `ok` says if it would have been."),
  terms: shownTerms
    .extend({
      digest: z.string(),
      values: computed,
      detailed: z.array(z.string()),
      teamDetails: shownTerms.shape.details.optional(),
    })
    .optional()
    .describe("What an approval is for."),
  report: ruleReport.optional().describe("What each lookup gave, and how each rule was decided."),
}) as unknown as z.ZodType<TestResult>;

export const cardPreviewSchema = z.strictObject({
  card: toolSchema.shape.card.unwrap(),
  sample: z.json().describe("A whole response."),
  language: label.optional(),
});

export const cardPreviewResultSchema = z.object({
  card: card.nullable().describe("null when the title is not found, or under a fixed title, nothing else is."),
});
export type CardPreview = z.output<typeof cardPreviewResultSchema>;
