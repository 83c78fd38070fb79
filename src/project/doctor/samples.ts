import { shapeOf } from "../../extract/shape.js";
import type { Json, JsonObject } from "../../protocol/json.js";
import type { JsonSchema, ParametersSchema } from "../../protocol/json-schema.js";
import { typesOf } from "../../tool/parameters.js";

/** A plausible value for each required input, so that a read can be tried with none given. */
export function sampleArguments({ properties, required }: ParametersSchema, now: number): JsonObject {
  return Object.fromEntries(
    required.map((name) => [name, sampleOf(properties[name] ?? {}, new Date(now).toISOString())]),
  );
}

function sampleOf(schema: JsonSchema, time: string): Json {
  const byFormat: JsonObject = { date: time.slice(0, 10), "date-time": time, time: "12:00", email: "ada@example.com" };
  const [type] = typesOf(schema);
  const listed = schema.default ?? schema.enum?.[0];
  if (listed !== undefined) return listed;
  if (type === "array") return [sampleOf(schema.items ?? {}, time)];
  if (type === "number" || type === "integer") return schema.minimum ?? 1;
  if (type === "boolean") return false;
  return byFormat[schema.format ?? ""] ?? shapeOf(schema).examples[0] ?? "test";
}
