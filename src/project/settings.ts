import { z } from "zod";
import {
  agentTranslationsSchema,
  effortSchema,
  roundsSchema,
  sharedClaimsSchema,
  silenceSchema,
  suggestedQuestionsSchema,
} from "../api/agents.js";
import { parseAllowlist } from "../egress/allowlist.js";
import { isObject } from "../protocol/json.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import { TOOL_NAME } from "../tool/limits.js";
import { parametersSchema } from "../tool/parameter-schema.js";
import { parseShape } from "../tool/shape-issues.js";
import { entriesNamed } from "./files.js";
import type { Problem } from "./problem.js";
import type { Variables } from "./variables.js";
import { readEntries } from "./yaml/entries.js";

const webAddress = z.url({ protocol: /^https?$/, error: "Write a whole https:// address." });

export const SETTINGS_FILE = /^splicebox\.(?:ya?ml|json)$/i;

const text = z.string().trim().min(1);

const allowEntry = text.superRefine((entry, context) => {
  try {
    parseAllowlist([entry]);
  } catch (error) {
    context.addIssue((error as Error).message);
  }
});

const language = text.regex(/^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i, "Write a language tag, such as en or pt-BR.");

const agent = z.strictObject({
  name: text.optional(),
  instructions: z.string().optional(),
  model: text.optional(),
  model_url: text.optional(),
  model_effort: effortSchema.optional(),
  model_silence: silenceSchema.optional(),
  embeddings: text.optional(),
  fast_path: z.boolean().optional(),
  rounds: roundsSchema.optional(),
  shared_claims: sharedClaimsSchema.optional(),
  suggested_questions: suggestedQuestionsSchema.optional(),
  translations: agentTranslationsSchema.optional(),
});

const screen = z.strictObject({ name: text, routes: z.array(text).min(1), text: z.string().optional() });

const event = z.strictObject({
  name: z.string().regex(TOOL_NAME, "Use lower-case letters, digits and underscores, like show_plants."),
  description: text,
  parameters: parametersSchema.transform(asJsonSchema).optional(),
});

const settingsSchema = z.strictObject({
  agent: agent.default({}),
  languages: z.array(language).min(1).default(["en"]),
  allow: z.array(allowEntry).default([]),
  knowledge_urls: z
    .array(
      z.union([webAddress, z.strictObject({ url: webAddress, crawl: z.boolean() })], {
        error: "Write a whole https:// address, or url with crawl.",
      }),
    )
    .default([]),
  screens: z.array(screen).default([]),
  events: z.array(event).default([]),
});

/** An event's parameters are written as a tool's are. */
function asJsonSchema(written: z.output<typeof parametersSchema>): JsonSchema {
  if (!Array.isArray(written)) return written as JsonSchema;
  const properties = written.map(({ name, required: _, ...keywords }) => [name, { type: "string", ...keywords }]);
  const required = written.filter((row) => row.required).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

export type Settings = z.output<typeof settingsSchema>;

export const NO_SETTINGS: Settings = settingsSchema.parse({});
export const SCREEN_FIELDS: string[] = Object.keys(screen.shape);
export const EVENT_FIELDS: string[] = Object.keys(event.shape);

/** The folder's `splicebox.yaml`. A section that is wrong is reported and left out, so that tools can still be checked. */
export function readSettings(dir: string, variables: Variables, problems: Problem[]): Settings {
  const files = entriesNamed(dir, SETTINGS_FILE);
  const [entry, ...others] = files.flatMap((file) => readEntries(file, settingsSchema, variables, problems));
  for (const other of others) other.report([{ path: "", message: "Keep the settings in one map, in one file." }]);

  const written = entry?.value ?? {};
  const { value, issues } = parseShape(settingsSchema, written);
  if (value) return value;
  entry?.report(issues);
  const wrong = new Set(issues.map(({ path }) => path.split(".")[0]));
  const sound = isObject(written) ? Object.entries(written).filter(([key]) => !wrong.has(key)) : [];
  return settingsSchema.safeParse(Object.fromEntries(sound)).data ?? NO_SETTINGS;
}

/** Each address of `knowledge_urls` once, and whether it brings the pages under it. */
export function knowledgeAddresses({ knowledge_urls }: Settings): Map<string, boolean> {
  return new Map(knowledge_urls.map((entry) => (typeof entry === "string" ? [entry, true] : [entry.url, entry.crawl])));
}
