import { z } from "zod";
import { HISTORY_VERSION, type History } from "../../protocol/history.js";
import { isObject } from "../../protocol/json.js";
import { InvalidTurnError } from "../invalid-turn.js";

const object = z.custom(isObject, "expected an object");
const names = z.array(z.string());
const time = z.iso.datetime({ offset: true });
const version = z.number().max(HISTORY_VERSION, "written by a newer Splicebox; upgrade to read it").optional();
const said = { version, content: z.string() };

/** Only what a turn reads is checked. Other fields are the caller's, and are kept. */
const historySchema = z.array(
  z.discriminatedUnion(
    "role",
    [
      z.object({ role: z.literal("user"), ...said, language: z.string().optional(), at: time.optional() }),
      z.object({
        role: z.literal("assistant"),
        ...said,
        approval: z
          .object({
            id: z.string(),
            tool: z.string(),
            arguments: object,
            nonce: z.string(),
            expiresAt: time,
            repeats: z.string().optional(),
            unsourced: names.optional(),
            preface: z.string().optional(),
            terms: z
              .object({
                digest: z.string(),
                details: z.array(z.object({ label: z.string(), value: z.string() })),
                detailed: names,
              })
              .optional(),
          })
          .optional(),
        verification: z.enum(["address", "code"]).optional(),
        cancels: z.string().optional(),
        choices: z
          .array(
            z.object({
              label: z.string(),
              request: z.object({ tool: z.string(), arguments: object }).optional(),
              passage: z.object({ title: z.string(), heading: z.string().optional() }).optional(),
            }),
          )
          .optional(),
        shows: names.optional(),
        slots: names.optional(),
        asked: z
          .object({
            tool: z.string().optional(),
            missing: names,
            arguments: object.optional(),
            candidates: names.optional(),
          })
          .optional(),
      }),
      z.object({
        role: z.literal("tool"),
        ...said,
        call: z.object({ id: z.string(), tool: z.string(), arguments: object, echo: object.optional() }).optional(),
        key: z.string().optional(),
        team: z.object({ id: z.string(), visitor: z.string().optional() }).optional(),
        decides: z.string().optional(),
        sameRound: z.literal(true).optional(),
      }),
      z.object({ role: z.literal("member"), ...said }),
      z.object({ role: z.literal("handoff"), version, state: z.enum(["requested", "taken", "ended"]), at: time }),
    ],
    { error: "expected an entry whose role is user, assistant, tool, member or handoff" },
  ),
);

export function checkHistory(history: History): void {
  if (Array.isArray(history) && history.length === 0) return;
  const issue = historySchema.safeParse(history).error?.issues[0];
  if (issue) throw new InvalidTurnError(["history", ...issue.path].join("."), issue.message);
}
