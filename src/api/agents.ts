import { z } from "zod";
import { EFFORTS, PROVIDER_NAMES } from "../protocol/models.js";
import { MOST_ROUNDS } from "../protocol/rounds.js";
import { MOST_QUESTIONS } from "../protocol/suggested-questions.js";
import { LONGEST_LABEL } from "../protocol/turn-event.js";
import { label } from "./common.js";
import { pathName } from "./names.js";
import { editorHostsSchema } from "./secrets.js";

const ROUNDS_HINT = `Write a whole number from 1 to ${MOST_ROUNDS}.`;
const SILENCE_HINT = "Write whole seconds from 1 to 3600.";
const ORIGIN_HINT = "Write a site's origin, like https://shop.example.com, with no path and no *.";

const origin = z
  .string()
  .trim()
  .max(300)
  .refine((text) => {
    const url = URL.parse(text);
    return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !text.includes("*");
  }, ORIGIN_HINT)
  .overwrite((text) => URL.parse(text)?.origin ?? text);

const widget = z.strictObject({
  allowed_origins: z.array(origin).max(100).describe("The sites that may show the widget. With none, no site may."),
  color: z.string().regex(/^#[\da-f]{6}$/i, "Write a colour like #2563eb."),
  name: label.nullable().describe("The title that visitors see."),
  greeting: z.string().trim().max(1000).nullable(),
  position: z.enum(["left", "right"]),
});
export type WidgetSettings = z.output<typeof widget>;

const handoff = z.strictObject({
  enabled: z.boolean().describe("Whether a visitor can ask for a person."),
  wait_seconds: z.int().min(1).max(604_800).describe("How long the assistant waits for a member."),
  ticket_tool: label.nullable().describe("Offered when nobody comes."),
});

export const effortSchema = z
  .enum(EFFORTS, `Write one of ${EFFORTS.join(", ")}.`)
  .describe("How much a reasoning model thinks. Left out, the provider decides.");

export const silenceSchema = z
  .int(SILENCE_HINT)
  .min(1, SILENCE_HINT)
  .max(3600, SILENCE_HINT)
  .describe("How long the model may send nothing before the built-in engine answers. 15 seconds when left out.");

const model = z.strictObject({
  provider: z.enum(PROVIDER_NAMES),
  name: label,
  base_url: z.string().max(2000).nullable(),
  effort: effortSchema.optional(),
  silence_seconds: silenceSchema.optional(),
  editor_hosts: editorHostsSchema.meta({ readOnly: true }),
});

export const modelInputSchema = model.partial({ base_url: true }).extend({
  api_key: z
    .string()
    .max(4000)
    .nullish()
    .describe("Never returned. Blank or left out keeps the stored key, and null removes it."),
  has_key: z.boolean().optional().describe("Ignored, so that a model can be sent back as it was given."),
});
export type ModelInput = z.output<typeof modelInputSchema>;

export const roundsSchema = z
  .int(ROUNDS_HINT)
  .min(1, ROUNDS_HINT)
  .max(MOST_ROUNDS, ROUNDS_HINT)
  .describe("How many rounds of calls one message may take.");

export const sharedClaimsSchema = z
  .array(label)
  .max(50)
  .describe("The names of a verified visitor's claims that the model may see.");

export const suggestedQuestionsSchema = z
  .array(label.max(LONGEST_LABEL, `Write at most ${LONGEST_LABEL} characters in a question.`))
  .max(MOST_QUESTIONS, `Suggest at most ${MOST_QUESTIONS} questions.`)
  .refine((all) => new Set(all.map((one) => one.toLowerCase())).size === all.length, "Write each question once.")
  .describe("Buttons that a visitor sees before their first message.");

export const agentTranslationsSchema = z
  .record(
    z.string().regex(/^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,3}$/i),
    z.strictObject({ suggested_questions: suggestedQuestionsSchema.optional() }),
    "List the questions under a language tag, such as de or pt-BR.",
  )
  .refine((all) => Object.keys(all).length <= 50, "Translate into at most 50 languages.")
  .describe("By language tag: what visitors in that language see instead.");

const definition = z.object({
  instructions: z.string().max(20_000),
  fast_path: z.boolean(),
  rounds: roundsSchema,
  shared_claims: sharedClaimsSchema,
  suggested_questions: suggestedQuestionsSchema,
  translations: agentTranslationsSchema,
  embeddings: z
    .boolean()
    .describe("Whether to match by meaning with the operator's embedding model, or by words alone."),
  handoff,
  widget,
  model: model.nullable(),
});
export type AgentDefinition = z.output<typeof definition>;

export const agentChangesSchema = z
  .strictObject({
    ...definition.shape,
    name: pathName,
    handoff: handoff.partial(),
    widget: widget.partial(),
    model: modelInputSchema.nullable().describe("null uses the operator's model, or the built-in engine."),
  })
  .partial();
export type AgentChanges = z.output<typeof agentChangesSchema>;

export const newAgentSchema = agentChangesSchema.extend({ name: pathName });

const modelFailure = z.object({ code: z.string(), detail: z.string(), at: z.string() });
export type ModelFailure = z.output<typeof modelFailure>;

export const agentViewSchema = definition.extend({
  id: z.string(),
  name: z.string(),
  public_id: z.string().describe("The widget's `data-agent`."),
  default: z.boolean(),
  model: model.extend({ has_key: z.boolean() }).nullable(),
  answered_by: z.enum(["own_model", "operator_model", "engine"]),
  model_failure: modelFailure.nullable().describe("The last error, while the model fails request after request."),
  updated_at: z.string(),
});
export type AgentView = z.output<typeof agentViewSchema>;

export const modelTestSchema = z.strictObject({
  agent: label.optional().describe("Whose model, or whose stored key, to use. The default agent when left out."),
  model: modelInputSchema.optional().describe("A draft to test in place of the agent's model."),
});
export type ModelTest = z.output<typeof modelTestSchema>;

export const modelTestResultSchema = z.object({
  ok: z.boolean(),
  calls_tools: z.boolean().describe("Whether it called a tool when it was asked to."),
  steps: z
    .array(z.object({ name: z.enum(["call_by_code", "two_reads", "write"]), passed: z.boolean() }))
    .describe("The steps that were reached, and whether the model did what each asked."),
  code: z.string().optional(),
  detail: z.string().optional(),
  duration_ms: z.int(),
});
export type ModelTestResult = z.output<typeof modelTestResultSchema>;
