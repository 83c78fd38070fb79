import { z } from "zod";
import { parseJson } from "../../protocol/parse-json.js";

/** What comes back to the webhook as `HandoffData`. */
export const ENDINGS = {
  transfer: '{"reason":"transfer"}',
  reconnect: '{"reason":"reconnect"}',
  silence: '{"reason":"silence"}',
};

const frameSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("setup"),
    callSid: z.string(),
    customParameters: z.object({ ticket: z.string() }).catch({ ticket: "" }),
  }),
  z.object({
    type: z.literal("prompt"),
    voicePrompt: z.string(),
    last: z.literal(true),
    lang: z
      .string()
      .regex(/^[a-z]{2,3}(?:-[A-Z]{2})?$/)
      .optional()
      .catch(undefined),
  }),
  z.object({ type: z.literal("dtmf"), digit: z.string().regex(/^[\d*#]$/) }),
  z.object({ type: z.literal("interrupt"), utteranceUntilInterrupt: z.string().catch("") }),
  z.object({ type: z.literal("info"), name: z.enum(["agentSpeaking", "tokensPlayed"]), value: z.string() }),
  z.object({ type: z.literal("error") }),
]);

export type Frame = z.output<typeof frameSchema>;

export type OutgoingFrame = { type: "text"; token: string; last: boolean } | { type: "end"; handoffData: string };

/** Gives nothing for a frame that is malformed, of an unknown type, or a prompt that is not finished. */
export function readFrame(text: string): Frame | undefined {
  return frameSchema.safeParse(parseJson(text)).data;
}
