import { z } from "zod";
import { isObject } from "../../protocol/json.js";
import type { ReplyInput } from "../assistant-interface.js";
import { InvalidTurnError } from "../invalid-turn.js";
import type { Limits } from "../options.js";

/** Only what a turn reads is checked. */
const teamSchema = z.object({
  request: z.object({
    id: z.string(),
    tool: z.string(),
    revision: z.string(),
    arguments: z.custom(isObject, "expected an object"),
    terms: z.object({ digest: z.string(), teamRules: z.array(z.object({ index: z.number() })) }),
  }),
  decision: z.enum(["approved", "declined", "lapsed"]),
  note: z.string().optional(),
});

export function checkInput(input: ReplyInput, { messageCharacters }: Pick<Limits, "messageCharacters">): void {
  const { text, confirm, resume, team, context, signal } = input ?? {};
  if ([text !== undefined, confirm !== undefined, resume === true, team !== undefined].filter(Boolean).length !== 1) {
    throw new InvalidTurnError("text", "give exactly one of text, confirm, resume and team.");
  }
  if (text !== undefined && (typeof text !== "string" || !/\S/.test(text))) {
    throw new InvalidTurnError("text", "expected a message that is not blank.");
  }
  // An emoji is one character but two code units.
  if (
    text &&
    text.length > messageCharacters &&
    (text.length > 2 * messageCharacters || [...text].length > messageCharacters)
  ) {
    throw new InvalidTurnError("text", `a message may have at most ${messageCharacters} characters.`);
  }
  if (confirm !== undefined && (typeof confirm?.id !== "string" || typeof confirm.approved !== "boolean")) {
    throw new InvalidTurnError("confirm", "expected { id, approved }, with approved true or false.");
  }
  const issue = team === undefined ? undefined : teamSchema.safeParse(team).error?.issues[0];
  if (issue) throw new InvalidTurnError(["team", ...issue.path].join("."), issue.message);
  if (context?.now !== undefined && !(typeof context.now?.getTime === "function" && context.now.getTime() >= 0)) {
    throw new InvalidTurnError("context.now", "expected a valid Date.");
  }
  signal?.throwIfAborted();
}
