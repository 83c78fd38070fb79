// The values that can be clicked, and what a click on one most likely means.
import { isContainer } from "../../../form/paths.js";
import type { Comparison } from "../../../rules/comparisons.js";
import { type Condition, literalOf } from "../../../rules/condition.js";
import type { Path } from "../../../rules/paths.js";
import { type Draft, rowsOf } from "../draft.js";
import type { Test } from "../test/last-tests.js";
import { keyOf } from "../test/test-request.js";

/** By the names that expressions use. A lookup that the last test did not make is missing. */
export type Sample = Record<string, unknown>;

export type Kind = "text" | "number" | "amount in text" | "time" | "boolean" | "list" | "empty";

const ID = /(?:^|[_-])(?:id|code|number|no|sku|zip|postcode|phone)$|[a-z]Id$/;
const DAY = /^\d{4}-\d\d-\d\d$/;
const WRITTEN_TIME = /^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:)|^\w{3}, \d\d? \w{3} \d{4} /;
/** Seconds or milliseconds from 2001 to 2039. */
const UNIX_TIME = /^(?:1\d|2[01])\d{8}(?:\d{3})?$/;

export function sampleOf(tool: Draft, test: Test | undefined): Sample {
  const { lookups = [], values = {} } = test?.result.report ?? {};
  const args = rowsOf(tool).flatMap(({ name }) =>
    name ? [[name, values[name] ?? test?.input.arguments?.[keyOf(name)] ?? ""]] : [],
  );
  const found = lookups.filter(
    ({ name, tool: source, data }) => data !== undefined && tool.lookups?.[name]?.tool === source,
  );
  return { ...Object.fromEntries(found.map(({ name, data }) => [name, data])), args: Object.fromEntries(args) };
}

/** Of a list, it takes the first item. */
export function valueIn(sample: Sample, path: Path): unknown {
  return path.reduce<unknown>((value, key) => (isContainer(value) ? value[key ?? 0] : undefined), sample);
}

export function kindOf(path: Path, value: unknown, tool: Draft): Kind {
  const row = path[0] === "args" && path.length === 2 ? rowsOf(tool).find(({ name }) => name === path[1]) : undefined;
  const isId = ID.test(path.findLast((key) => key !== null) ?? "");
  const text = String(value);
  if (row?.type === "boolean" || typeof value === "boolean") return "boolean";
  if (row?.type === "array" || Array.isArray(value)) return "list";
  if (row?.format?.startsWith("date") || WRITTEN_TIME.test(text) || (UNIX_TIME.test(text) && !isId)) return "time";
  if (value === null) return "empty";
  if (isId) return "text";
  if (row?.type === "number" || row?.type === "integer" || typeof value === "number") return "number";
  return /^-?\d+\.\d+$/.test(text) ? "amount in text" : "text";
}

/** The rule that a click starts. A limit is left for the owner to type, so that no sample becomes one by accident. */
export function conditionFor(subject: Path, value: unknown, tool: Draft): Condition {
  const starts: Record<Kind, [Comparison, string]> = {
    text: ["is", String(value ?? "").split(/[\n\r]/)[0] ?? ""],
    number: ["atMost", ""],
    "amount in text": ["atMost", ""],
    time: [DAY.test(String(value)) ? "withinWholeDays" : "withinDays", "30"],
    boolean: [value === false ? "isFalse" : "isTrue", ""],
    list: ["notEmpty", ""],
    empty: ["empty", ""],
  };
  const [comparison, text] = starts[kindOf(subject, value, tool)];
  return { subject, comparison, other: { typed: [literalOf(text, comparison, false)] }, quantifiers: {} };
}
