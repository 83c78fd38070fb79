import { z } from "zod";
import { MAX_LOOKUP_CALLS } from "./limits.js";

export const FORMATS = ["money", "money_minor", "date", "datetime"] as const;

export const text = z.string().regex(/\S/, "This is blank. Fill it in, or leave it out if it is optional.");

/** A number, true and false are expressions too, and YAML does not make them text. */
export const expression = z
  .union([text, z.number(), z.boolean()], "Write an expression, like args.order_id.")
  .overwrite(String);

const lookup = z.strictObject({
  tool: text.describe("A tool that only reads. It is called as the same visitor."),
  each: text.optional().describe("An expression that gives a list. The tool is called once for each item."),
  arguments: z.record(z.string(), expression).optional().describe("An expression for each of that tool's parameters."),
});

const rule = z.strictObject({
  require: text.describe("An expression that must be true."),
  message: text.max(500).optional().describe("What the visitor hears when it is not."),
  otherwise: z.enum(["refuse", "team"]).optional().describe("team leaves the decision to a person. refuse by default."),
});

const detail = z.strictObject({
  label: text.max(100),
  value: expression,
  format: z.enum(FORMATS).optional(),
  currency: text.optional().describe("A code such as EUR, or an expression that gives one."),
});

/** The fields of a tool that hold its business rules. */
export const policyFields = {
  lookups: z
    .record(z.string(), lookup)
    .refine((all) => Object.keys(all).length <= MAX_LOOKUP_CALLS, `A tool has at most ${MAX_LOOKUP_CALLS} lookups.`)
    .optional()
    .describe("Records to read first, by the names that expressions use for them."),
  rules: z.array(rule).max(50).optional().describe("What must hold before the request is sent."),
  confirm_details: z.array(detail).max(20).optional().describe("What the visitor is shown before they approve."),
};

export type RuleDefinition = z.output<typeof rule>;
export type DetailDefinition = z.output<typeof detail>;
