import { equalWithoutCase } from "../extract/contacts.js";
import { isObject, type Json } from "../protocol/json.js";
import { childOf, parsePath, valueAt } from "../tool/path.js";
import { fillTemplate, parseTemplate } from "../tool/template.js";
import type { Call } from "./call-state.js";
import { Failure } from "./failure.js";
import { placeholderValue } from "./placeholder-values.js";
import { toText } from "./request/encoding.js";

/** An `owner` rule, with the visitor's value filled in. */
export interface Owner {
  path: string;
  value: string;
}

export function ownerOf(call: Call): Owner | undefined {
  const { owner } = call.tool.definition;
  if (typeof owner !== "object") return undefined;
  return {
    path: owner.path,
    value: fillTemplate(parseTemplate(owner.equals), (part) => toText(placeholderValue(part, call))),
  };
}

/** Whether the API answers this tool about anybody's record. Its errors pass no `owner` rule, so only the owner reads them. */
export function mayShowAnyRecord({ tool }: Call): boolean {
  return typeof tool.definition.owner === "object";
}

/** The visitor's own records at `partPath`, where they were. All else goes, since the rule says nothing about it. */
export function keepOwnRecords(response: Json, partPath: string, owner: Owner): Json {
  const isOwn = (record: Json): boolean => {
    const found = valueAt(record, owner.path);
    return (typeof found === "string" || typeof found === "number") && equalWithoutCase(String(found), owner.value);
  };
  const filter = (value: Json, [segment, ...rest]: string[]): Json => {
    if (segment === undefined) {
      if (Array.isArray(value)) return value.filter(isOwn);
      if (isOwn(value)) return value;
      throw notFound();
    }
    const inner = filter(childOf(value, segment) ?? null, rest);
    if (isObject(value)) return { [segment]: inner };
    // A path such as `orders.0` checks one record, so its neighbours are blanked where a card could reach them.
    return Array.from({ length: Number(segment) + 1 }, (_, index) => (index === Number(segment) ? inner : null));
  };
  return filter(response, parsePath(partPath));
}

/** The same in every field whether the record is somebody else's or does not exist. */
export function notFound(): Failure {
  return new Failure(
    "not_found",
    "No such record is this visitor's. If one should be, check response_path and owner.path.",
  );
}
