import type { Json, JsonObject } from "../protocol/json.js";
import { typesOf } from "../tool/parameters.js";
import type { Tool } from "../tool/tool.js";
import { CommandError } from "./command-error.js";

export function splitPair(pair: string): [name: string, value: string] {
  const at = pair.indexOf("=");
  if (at < 1) throw new CommandError(`"${pair}" has no name. Write name=value, in quotes if it holds a space.`);
  return [pair.slice(0, at), pair.slice(at + 1)];
}

/** Values stay text, for the call to convert. A list is JSON or a repeated name, and an object is JSON. */
export function argumentsOf(pairs: string[], { parameters }: Tool): JsonObject {
  const values = new Map<string, Json>();
  for (const [name, text] of pairs.map(splitPair)) {
    const types = typesOf(parameters.find((parameter) => parameter.name === name)?.schema ?? {});
    const earlier = values.get(name);
    if (types.includes("array")) {
      values.set(name, [earlier ?? [], /^\s*[[{]/.test(text) ? readJson(name, text) : text].flat());
    } else if (earlier !== undefined) {
      throw new CommandError(`${name} is given twice, and is not a list.`);
    } else {
      values.set(name, types.includes("object") ? readJson(name, text) : text);
    }
  }
  return Object.fromEntries(values);
}

function readJson(name: string, text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    throw new CommandError(`The value of ${name} is not JSON. Put it in single quotes, like ${name}='{"size":"M"}'.`);
  }
}
