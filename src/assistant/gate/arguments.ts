import { checkGrounding, type Grounding, type GroundingContext, isStandIn } from "../../grounding/index.js";
import type { Json, JsonObject } from "../../protocol/json.js";
import { convert, isGivenFor, memberText } from "../../tool/convert.js";
import type { ToolProfile } from "../../tool/profile.js";

export interface TracedArguments extends Pick<Grounding, "sources" | "ungrounded" | "unsourced"> {
  /** The arguments that passed. */
  arguments: JsonObject;
  /** What is wrong with each of the others, in words for the model. Empty when all passed. */
  problem: string;
  /** The call must not be sent. Only a read may go without an optional value that has no source. */
  isStopped: boolean;
}

/** Traces a proposed call's arguments to their sources. */
export function traceArguments(tool: ToolProfile, proposed: JsonObject, context: GroundingContext): TracedArguments {
  const { parameters, effect, languageParam, translations } = tool;
  const given = Object.entries(proposed).filter(
    ([name, value]) => name !== languageParam && isGivenFor(tool, name, value),
  );
  const stray = given.find(([name]) => !Object.hasOwn(parameters.properties, name));
  if (stray) {
    const problem = `There is no parameter ${stray[0]}. The parameters are: ${Object.keys(parameters.properties).join(", ") || "none"}.`;
    return { arguments: {}, sources: {}, ungrounded: [], unsourced: [], problem, isStopped: true };
  }
  const grounding = checkGrounding(parameters, Object.fromEntries(given), { ...context, effect, translations });
  const { sources, ungrounded, unsourced, causes } = grounding;
  const slips = ungrounded.map((name) => wrongForm(tool, name, proposed[name] ?? null));
  return {
    arguments: Object.fromEntries(given.filter(([name]) => !ungrounded.includes(name))),
    sources,
    ungrounded,
    unsourced,
    problem: ungrounded.map((name, index) => slips[index] ?? causes[name]).join(" "),
    isStopped: ungrounded.some(
      (name, index) => effect === "write" || slips[index] || parameters.required.includes(name),
    ),
  };
}

/** "Crimson" for an enum's "red" is the model's slip, and it can mend that. Only the visitor can replace a stand-in. */
function wrongForm({ parameters, effect }: ToolProfile, name: string, value: Json): string | undefined {
  const schema = parameters.properties[name] ?? {};
  if (typeof value === "string" && isStandIn(value, name)) return undefined;
  const members = (schema.items ?? schema).enum?.map(memberText);
  const unlisted = members && [value].flat().some((one) => !members.includes(memberText(one)));
  return unlisted ? `${name} must be one of: ${members.join(", ")}.` : convert(value, schema, name, effect).problem;
}
