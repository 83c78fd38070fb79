import { asksForAnybody } from "../tool/audience.js";
import { looksLikeRecordId } from "../tool/records.js";
import { keyOf } from "../tool/template.js";
import type { Arguments } from "./arguments.js";
import type { Call } from "./call-state.js";
import { Failure } from "./failure.js";
import { placeholderValue } from "./placeholder-values.js";

/**
 * Refuses a value that looks like a record's id, when a verified-only tool has nothing that checks whose record it is.
 * The check of a definition knows ids by their English names. This one goes by the value, under any name.
 */
export function refuseUncheckedIds(call: Call, args: Arguments): void {
  const { tool, profile } = call.tool;
  if (!asksForAnybody(tool)) return;
  const fromPage = tool.placeholders.filter(({ name }) => keyOf(name, "page"));
  const found =
    tool.parameters.find(
      ({ name, schema, from, allowOtherContact }) =>
        !from &&
        !tool.lookups.some(({ ties }) => ties.includes(name)) &&
        !allowOtherContact &&
        looksLikeRecordId(args.get(name) ?? null, name, schema, profile.effect),
    ) ??
    fromPage.find((use) =>
      looksLikeRecordId(placeholderValue(use, call), keyOf(use.name, "page") ?? "", {}, profile.effect),
    );
  if (found) {
    throw new Failure(
      "other_identity",
      `${found.name} holds what looks like a record's id, and nothing checks whose it is. Add forward_identity, an owner rule or from. If it names no customer's record, write owner: anyone.`,
    );
  }
}
