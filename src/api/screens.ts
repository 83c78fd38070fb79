import { z } from "zod";
import { label } from "./common.js";
import { pathName } from "./names.js";

const route = z
  .string()
  .trim()
  .max(2000)
  .refine(
    (text) => (/^https?:/i.test(text) ? URL.canParse(text) : /^(?:\*$|#|\/(?![/\\]))/.test(text)),
    "Write a path like /orders/:id or /help/*, or a whole https:// address.",
  );

const argument = z.union(
  [
    z.strictObject({ route: label.describe("A `:name` in the screen's routes, without the colon.") }),
    z.strictObject({ page: label.describe("A value that the page reports.") }),
    z.strictObject({ value: z.union([z.string().max(1000), z.number(), z.boolean()]) }),
  ],
  "Write one of { route: NAME }, { page: NAME } or { value: … }.",
);

const proactiveRule = z.strictObject({
  tool: label.describe("A read tool."),
  delay_seconds: z.int().min(0).max(3600).default(5),
  arguments: z.record(z.string(), argument).default({}),
  message: z.string().trim().min(1).max(1000).describe("Shown with the card when the result is not empty."),
});
export type ProactiveRule = z.output<typeof proactiveRule>;

/** The same in a project folder and on a server. */
export const screenSchema = z.strictObject({
  name: pathName,
  routes: z.array(route).min(1).max(100),
  text: z.string().max(20_000).optional().describe("What the assistant should know on this screen."),
  proactive: z.array(proactiveRule).max(10).default([]),
});
export type ScreenDefinition = z.output<typeof screenSchema>;

export const screenViewSchema = screenSchema.extend({
  tools: z.array(z.string()).describe("The tools that name this screen."),
  updated_at: z.string(),
});
export type ScreenView = z.output<typeof screenViewSchema>;
