import type { z } from "zod";
import { isObject } from "../../protocol/json.js";
import type { Issue } from "../../tool/invalid-tool.js";
import type { Variables } from "../variables.js";
import { substitute, unmaskBraces } from "./braces.js";
import { elementKinds, fieldKinds, isNamedField, isText, type Kinds, kindsOf } from "./field-kinds.js";

/** A scalar that YAML read as a number, a boolean or null, kept with its spelling until its field is known. */
export class Spelled {
  readonly source: string;
  readonly value: unknown;

  constructor(source: string, value: unknown) {
    this.source = source;
    this.value = value;
  }
}

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** Gives each scalar the type of its field, and fills in variables. */
export function resolveValues(
  written: unknown,
  schema: z.ZodType,
  variables: Variables,
): { value: unknown; issues: Issue[] } {
  const issues: Issue[] = [];

  function resolve(value: unknown, kinds: Kinds, path: string[]): unknown {
    if (value instanceof Spelled) return resolveScalar(value, kinds, path);
    if (typeof value === "string") return resolveText(value, kinds, path);
    if (Array.isArray(value)) {
      const inner = elementKinds(kinds);
      return value.map((element, index) => resolve(element, inner, [...path, String(index)]));
    }
    if (!isObject(value)) return value;
    const given = Object.entries(value).filter(([key, inner]) => !(isNull(inner) && isNamedField(kinds, key)));
    return Object.fromEntries(
      given.map(([key, inner]) => [
        resolveText(key, [], [...path, key]),
        resolve(inner, fieldKinds(kinds, key, value), [...path, key]),
      ]),
    );
  }

  function resolveScalar({ source, value }: Spelled, kinds: Kinds, path: string[]): unknown {
    if (isText(kinds) && source !== "") return source;
    if (typeof value !== "number" || kinds.length > 0) return value;
    // Where any value goes, 01234 and +4930123 are no JSON numbers, and reading them as numbers would change them.
    if (!JSON_NUMBER.test(source)) return source;
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      issues.push({ path: path.join("."), message: `A number this long loses digits. Write it as "${source}".` });
    }
    return value;
  }

  function resolveText(masked: string, kinds: Kinds, path: string[]): unknown {
    const written = unmaskBraces(masked);
    const text = substitute(written, variables, (name) => {
      const message = `The variable ${name} is not set. Add ${name}=… to .env or to the environment.`;
      issues.push({ path: path.join("."), message });
    });
    const fillsTypedField = text !== written && kinds.length > 0 && !isText(kinds);
    return fillsTypedField && (JSON_NUMBER.test(text) || /^(?:true|false)$/.test(text)) ? JSON.parse(text) : text;
  }

  return { value: resolve(written, kindsOf(schema), []), issues };
}

export function isNull(value: unknown): boolean {
  return value === null || (value instanceof Spelled && value.value === null);
}
