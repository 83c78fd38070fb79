import { z } from "zod";
import { label } from "./common.js";

export const secretName = z
  .string()
  .regex(/^[A-Za-z_]\w{0,99}$/, "Use letters, digits and underscores, like SHOP_KEY.");

const value = z
  .string()
  .max(16_000)
  .regex(/^[^\0]*$/, "A secret cannot hold the NUL character.");

export const secretValuesSchema = z.record(secretName, value.regex(/\S/, "Give the secret's value."));

const editorHost = z.object({ host: z.string(), editor_id: z.string(), editor: z.string() });
export type EditorHost = z.output<typeof editorHost>;

export const editorHostsSchema = z
  .array(editorHost)
  .optional()
  .describe("The hosts that an editor chose. Anyone else who types a new credential must confirm them.");

export const secretInputSchema = z.strictObject({
  value: value.optional().describe("Never returned. Blank or left out keeps the stored one."),
  hosts: z
    .array(label.toLowerCase())
    .min(1, "Name at least one host that may receive this secret.")
    .max(50)
    .optional()
    .describe(
      "`host` on any port, or `host:port`. Adding one needs the value again, and an owner if an owner chose the others.",
    ),
});
export type SecretInput = z.output<typeof secretInputSchema>;

export const newSecretSchema = secretInputSchema.extend({ name: secretName });

export const secretViewSchema = z.object({
  name: z.string(),
  hosts: z.array(z.string()),
  editor_hosts: editorHostsSchema,
  tools: z.array(z.string()).describe("The tools that use it."),
  updated_at: z.string(),
});
export type SecretView = z.output<typeof secretViewSchema>;
