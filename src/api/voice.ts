import { z } from "zod";

/** A form sends a field that was left empty as blank text. */
function optionalText(pattern: RegExp, message: string): z.ZodType<string | undefined, string | undefined> {
  return z
    .string()
    .trim()
    .refine((text) => !text || pattern.test(text), message)
    .transform((text) => text || undefined)
    .optional();
}

export const voiceFields = {
  account_sid: z
    .string()
    .trim()
    .regex(/^AC[\da-fA-F]{32}$/, "Give the account SID, which is AC and 32 more characters."),
  language: z
    .string()
    .trim()
    .regex(/^[a-z]{2,3}-[A-Z]{2}$/, "Write a language with its region, like en-US or de-DE.")
    .default("en-US")
    .describe("What calls are heard and spoken in."),
  any_language: z.boolean().default(false).describe("Follow the language that the caller speaks, after the greeting."),
  greeting: optionalText(/^[^\p{C}]{1,500}$/u, "Write one line of at most 500 characters.").describe(
    "The first words of a call. Left out, they say that this is an automated assistant.",
  ),
  voice: optionalText(/^[\w.-]{1,100}$/, "Give a voice's id as Twilio lists it.").describe(
    "Twilio's default for the language when left out.",
  ),
  transfer_number: optionalText(/^\+[1-9]\d{6,14}$/, "Write + and the digits only, like +14155550100.").describe(
    "Rings when a caller asks for a person. Left out, the caller holds while a member answers from the inbox.",
  ),
  trust_attestation: z
    .boolean()
    .default(false)
    .describe("Count the caller's number as verified when the carrier gives it attestation A."),
};
