import { z } from "zod";
import type { Json } from "../protocol/json.js";
import { CHANNELS } from "../protocol/visitor.js";
import { METHODS, TOOL_NAME } from "./limits.js";
import { parametersSchema } from "./parameter-schema.js";
import { FORMATS, policyFields, text } from "./policy-schema.js";

const path = z.string().min(1);
const scalar = z.union([z.string(), z.number(), z.boolean()], "Write text, a number, or true or false.");
const scalars = z.union([scalar, z.array(scalar).min(1)], "Write a value or a list of values.");

const method = z
  .string()
  .toUpperCase()
  .pipe(z.enum(METHODS))
  .meta({ examples: [...METHODS], description: "In any letter case." });

const auth = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("none") }),
    z.strictObject({ type: z.literal("hmac"), secret: text }),
    z.strictObject({ type: z.literal("bearer"), token: text }),
    z.strictObject({ type: z.literal("basic"), username: z.string(), password: z.string().default("") }),
    z.strictObject({
      type: z.literal("api_key"),
      name: text,
      value: text,
      in: z.enum(["header", "query"]).default("header"),
    }),
    z.strictObject({
      type: z.literal("oauth2"),
      token_url: text,
      client_id: text,
      client_secret: text,
      scopes: z.string().optional().describe("Separated by spaces."),
      audience: z.string().optional(),
      client_auth: z.enum(["body", "basic"]).default("body"),
      token_header: text.optional().describe("Send the bare token in this header instead of as a bearer token."),
    }),
  ],
  "Give auth a type: none, hmac, bearer, basic, api_key or oauth2.",
);

const job = z.strictObject({
  id_path: path,
  poll_url: text.describe("{value} stands for the job's id."),
  status_path: path,
  done: scalars,
  failed: scalars.default(["failed", "error", "cancelled", "canceled"]),
});

const cardValue = z.union(
  [
    path,
    z
      .strictObject({
        path: path.optional(),
        text: text.max(200).optional().describe("Fixed words, in place of a path."),
        format: z.enum(FORMATS).optional(),
        currency: path.optional().describe("A code such as EUR, or a path to one."),
        decimals: z
          .record(z.string().regex(/^[A-Z]{3}$/), z.int().min(0).max(18))
          .optional()
          .describe("For money_minor: the currencies for which the API differs from ISO 4217, like { ISK: 2 }."),
        labels: z
          .record(z.string(), z.string().max(200))
          .optional()
          .describe('Words for coded values, like { false: Sold out }. "*" is any other value, and "" shows nothing.'),
      })
      .refine(
        (value) => (value.text === undefined ? value.path !== undefined : Object.keys(value).length === 1),
        "Give a path, or else only text.",
      ),
  ],
  "Write a path, { path, format, labels }, or { text }.",
);
const cardFields = { subtitle: cardValue.optional(), link: cardValue.optional(), image: cardValue.optional() };
const card = z.strictObject({
  title: cardValue,
  ...cardFields,
  metric: z.strictObject({ value: cardValue, label: z.string().optional() }).optional(),
  badges: z.array(cardValue).optional(),
  items: z
    .strictObject({
      path: z.string().default("").describe("The list; leave it out when the response is the list."),
      title: cardValue.optional(),
      value: cardValue.optional(),
      badge: cardValue.optional(),
      ...cardFields,
    })
    .optional(),
});

const owner = z.union(
  [z.literal("anyone"), z.strictObject({ path, equals: text })],
  'Write { path, equals: "{{visitor.email}}" }, or anyone.',
);

/** The one description of a tool. The types and the editors' schema derive from it. */
export const toolSchema = z.strictObject({
  name: z
    .string()
    .regex(TOOL_NAME, "Use 2 to 49 lower-case letters, digits and underscores, starting with a letter, like get_order.")
    .describe("Unique in the workspace. The model sees it."),
  description: text.describe("When to call the tool."),
  display_name: text.optional().describe("The label for people."),
  enabled: z.boolean().default(true).describe("false pauses the tool."),
  method: method.default("GET"),
  url: text.describe("May hold {parameter} slots in the path, and {{…}} placeholders in the path and query."),
  headers: z.record(z.string(), scalar).optional().describe("Fixed headers; placeholders are allowed."),
  query_params: z.record(z.string(), scalars).optional().describe("Fixed query values; placeholders are allowed."),
  body_template: (z.unknown() as z.ZodType<Json, Json>)
    .optional()
    .describe("Any JSON, with placeholders in its strings."),
  body_format: z.enum(["json", "form", "multipart"]).default("json"),
  form_lists: z
    .enum(["repeated", "indexed"])
    .optional()
    .describe("How a form sends a list: a=1&a=2, or a[0]=1&a[1]=2."),
  parameters: parametersSchema.optional().describe("What the assistant fills in from the conversation."),
  auth: auth.default({ type: "none" }),
  timeout_ms: z.int().min(1000).max(15_000).default(8000).describe("One deadline for the whole request."),
  effect: z
    .enum(["read", "write"])
    .optional()
    .describe("When left out: write, but read for a GET or HEAD whose name and description are no action."),
  confirm: z.boolean().optional().describe("Ask the visitor first. true for a write."),
  confirm_text: text.optional().describe("The question to ask; {{args.NAME}} is allowed."),
  ...policyFields,
  translations: z
    .record(
      z.string().regex(/^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i, "Use a language code, like de or pt-BR."),
      z.record(z.string(), text),
    )
    .optional()
    .describe("For each language: a text that visitors see, a parameter's name or an enum's member, and its words."),
  response_description: text.max(8000).optional().describe("Put in front of the response that the model reads."),
  response_path: path.optional().describe("The part of the response that matters."),
  response_fields: z.array(path).optional().describe("Paths to keep inside that part."),
  error_paths: z.array(path).optional().describe("Where the API reports errors inside a 200."),
  max_response_kb: z.int().min(1).max(4096).default(256),
  job: job.optional().describe("For an API that answers with an id to poll."),
  card: card.optional().describe("Paths into the whole response."),
  emits_event: text.optional().describe("An event to fire with a result that is not empty."),
  languages: z.array(text).optional().describe("The languages that the API knows, as it spells them."),
  language_param: text.optional().describe("Filled with the visitor's language."),
  language_param_location: z.enum(["query", "header", "body"]).default("query"),
  cache_answers: z.boolean().default(false).describe("Answers that use this tool may be reused for other visitors."),
  scope: z.enum(["global", "screen"]).default("global"),
  screens: z.array(text).optional().describe("Where a tool with scope: screen is offered."),
  agent: text.optional().describe("Offer the tool to this agent only."),
  channels: z
    .array(z.enum([...CHANNELS, "api"]))
    .optional()
    .describe("When left out: all, but a write is not offered over mcp. api is the HTTP API, which mcp allows too."),
  verified_only: z
    .boolean()
    .default(false)
    .describe(
      "Only for visitors who have proven who they are. State it when a credential is used and the API is not told who is asking.",
    ),
  forward_identity: z.boolean().default(false).describe("Send a signed token that says who is asking."),
  identity_secret: text.optional().describe("The key of the identity token."),
  owner: owner.optional().describe("Remove records that are not the visitor's."),
  examples: z
    .array(text)
    .optional()
    .describe("Things a visitor might say. They rank tools, and are never used as values."),
  pinned: z.boolean().optional().describe("Always offer it to the model, as one of its 12 tools."),
  concurrency: z.int().min(1).max(1024).default(8).describe("Calls in flight for each process."),
});

/** A tool as its owner writes it. */
export type ToolInput = z.input<typeof toolSchema>;
/** A valid tool, with plain defaults filled in. */
export type ToolDefinition = z.output<typeof toolSchema>;
export type Auth = ToolDefinition["auth"];
export type JobDefinition = z.output<typeof job>;
export type CardDefinition = z.output<typeof card>;
export type CardValue = z.output<typeof cardValue>;

export { effectOf } from "../protocol/effect.js";

export function alwaysHasBody({ method }: ToolDefinition): boolean {
  return method === "POST" || method === "PUT" || method === "PATCH";
}
