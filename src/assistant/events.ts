import { constraintProblem } from "../call/constraints.js";
import { invalidArguments } from "../call/failure.js";
import type { Toolbox } from "../call/toolbox-interface.js";
import type { JsonObject } from "../protocol/json.js";
import type { CallFailure } from "../protocol/result.js";
import { convert } from "../tool/convert.js";
import type { ToolProfile } from "../tool/profile.js";
import type { EventDefinition } from "./options.js";

/** What every provider accepts as the name of a function. */
const EVENT_NAME = /^[a-z][\w-]{0,63}$/i;

/** Events are ranked, offered and gated as tools are, so they take a tool's shape. */
export function eventProfiles(events: EventDefinition[], tools: Map<string, ToolProfile>): ToolProfile[] {
  const taken = new Set(tools.keys());
  return events.map(({ name, description, parameters }, index) => {
    if (typeof name !== "string" || !EVENT_NAME.test(name)) {
      throw new TypeError(`events.${index}.name: start with a letter, and use up to 64 letters, digits, _ and -.`);
    }
    if (taken.has(name)) throw new TypeError(`events.${index}.name: a tool or another event is named "${name}".`);
    taken.add(name);
    return {
      name,
      description,
      parameters: { properties: {}, required: [], ...structuredClone(parameters), type: "object" },
      displayName: name,
      revision: "",
      method: "",
      effect: "read",
      confirm: false,
      examples: [],
      scope: "global",
      verifiedOnly: false,
      tiedToVisitor: false,
      valueSources: {},
      personal: false,
      cacheAnswers: false,
      hasCard: false,
    };
  });
}

/** Checks and converts an event's arguments, as the toolbox does a tool's. */
export function prepareEvent({ parameters }: ToolProfile, given: JsonObject): ReturnType<Toolbox["prepare"]> {
  const args: JsonObject = {};
  for (const [name, schema] of Object.entries(parameters.properties)) {
    const written = Object.hasOwn(given, name) ? given[name] : schema.default;
    if (written === undefined) {
      if (parameters.required.includes(name)) return invalid(`${name} is required.`);
      continue;
    }
    const { value = null, problem } = convert(written, schema, name);
    const wrong = problem ?? constraintProblem(value, schema, name);
    if (wrong) return invalid(wrong);
    args[name] = typeof value === "object" || typeof value === "bigint" ? written : value;
  }
  return { ok: true, arguments: args };
}

function invalid(problem: string): CallFailure {
  const { code, text } = invalidArguments(problem);
  return { ok: false, code, text, detail: problem, durationMs: 0 };
}
