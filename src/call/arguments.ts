import { suggest } from "../extract/suggest.js";
import { isObject, type JsonObject, nestedDeeperThan } from "../protocol/json.js";
import { languageFor } from "../protocol/language.js";
import { convert, isGiven, type Value } from "../tool/convert.js";
import type { Parameter } from "../tool/parameters.js";
import type { CompiledTool } from "./compiled-tool.js";
import { constraintProblem } from "./constraints.js";
import type { CallContext } from "./context.js";
import { invalidArguments } from "./failure.js";
import { keepToOwnContacts } from "./own-contacts.js";

export type Arguments = Map<string, Value>;

const MAX_DEPTH = 64;
const MAX_PROBLEMS = 20;

/** Converts and checks what was given, then adds the visitor's contacts, the defaults and the language. */
export function checkArguments(compiled: CompiledTool, given: unknown, context: CallContext): Arguments {
  const { tool } = compiled;
  const { parameters } = tool;
  const { effect } = compiled.profile;
  if (!isObject(given)) throw invalidArguments("They must be an object of names and values.");
  if (nestedDeeperThan(given, MAX_DEPTH)) throw invalidArguments(`They are nested more than ${MAX_DEPTH} deep.`);

  const args = languageArgument(compiled, context);
  const problems: string[] = [];
  for (const [name, written] of Object.entries(given)) {
    if (problems.length === MAX_PROBLEMS) break;
    const parameter = parameters.find((declared) => declared.name === name);
    if (!parameter) problems.push(undeclared(name, parameters));
    if (!parameter || !isGiven(written, parameter.schema, effect)) continue;
    if (isFilled(parameter) && effect === "write")
      problems.push(`${name} is looked up for the visitor, and cannot be given. Leave it out.`);
    if (parameter.filledWith) continue;
    const { value, problem } = convert(written, parameter.schema, name, effect);
    const wrong = problem ?? constraintProblem(value, parameter.schema, name);
    if (wrong) problems.push(wrong);
    args.set(name, value ?? null);
  }
  if (tool.verifiedOnly && problems.length === 0) keepToOwnContacts(parameters, args, context.visitor);

  for (const { name, schema, required, filledWith, contact } of parameters) {
    if (args.has(name) || filledWith || (tool.verifiedOnly && contact)) continue;
    if (isGiven(schema.default)) args.set(name, convert(schema.default, { type: schema.type }, name).value ?? null);
    else if (required) problems.push(`${name} is required.`);
  }
  if (problems.length > 0) throw invalidArguments(problems.join(" "));
  return args;
}

/** The one argument that is there before anything is given. */
export function languageArgument({ definition, settings }: CompiledTool, { language }: CallContext): Arguments {
  const { language_param: name, languages } = definition;
  return name === undefined ? new Map() : new Map([[name, languageFor(language, settings.languages, languages)]]);
}

/** The arguments as a caller could give them again: long integers as digits, and nothing that Splicebox fills. */
export function argumentsAsJson(args: Arguments, parameters: Parameter[]): JsonObject {
  return asJson(
    args,
    parameters.filter(({ filledWith }) => !filledWith),
  );
}

/** What a `value` or a `from` has filled in. */
export function filledAsJson(args: Arguments, parameters: Parameter[]): JsonObject {
  return asJson(args, parameters.filter(isFilled));
}

function isFilled({ filledWith }: Parameter): boolean {
  return filledWith === "source" || filledWith === "value";
}

function asJson(args: Arguments, parameters: Parameter[]): JsonObject {
  const json: JsonObject = {};
  for (const { name } of parameters) {
    const value = args.get(name);
    if (value === undefined) continue;
    json[name] =
      typeof value === "object" || typeof value === "bigint" ? JSON.parse(JSON.stringify(value, withDigits)) : value;
  }
  return json;
}

function withDigits(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}

function undeclared(name: string, parameters: Parameter[]): string {
  const known = parameters.filter(({ filledWith }) => !filledWith).map((parameter) => parameter.name);
  return `${name.slice(0, 128)} is not a parameter of this tool.${suggest(name, known)}`;
}
