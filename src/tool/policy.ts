import { Expression, ExpressionMistake, type Reference } from "../expression/index.js";
import { suggest } from "../extract/suggest.js";
import { GLOBALS, isLookupName } from "../protocol/lookup-name.js";
import type { ToolDefinition } from "./definition.js";
import type { Issue } from "./invalid-tool.js";
import type { Parameter } from "./parameters.js";
import type { DetailDefinition, RuleDefinition } from "./policy-schema.js";

/** A read of another tool that a call needs first. A parameter's `from` is one too. */
export interface Lookup {
  name: string;
  /** Where it stands in the definition. */
  path: string;
  tool: string;
  each?: Expression;
  /** For each parameter of that tool: an expression, or the name of the parameter of this tool that is passed on. */
  arguments: [string, Expression | string][];
  /** The lookups whose data it needs. */
  after: string[];
}

export interface Rule extends Omit<RuleDefinition, "require"> {
  require: Expression;
}

export interface ConfirmDetail extends Omit<DetailDefinition, "value" | "currency"> {
  value: Expression;
  currency?: Expression;
}

/** A tool's lookups, values, rules and details, compiled. A part with a mistake is left out, and is in `issues`. */
export interface Policy {
  lookups: Lookup[];
  values: { parameter: Parameter; value: Expression }[];
  rules: Rule[];
  details: ConfirmDetail[];
  /** What all its expressions read. `field` is where the expression stands in the definition. */
  references: (Reference & { field: string })[];
  issues: Issue[];
}

const VISITOR_FIELDS = ["verified", "id", "email", "phone", "claims"];

/** What an expression may read: these names, and these of the tool's parameters. */
interface Reach {
  names: string[];
  parameters: Parameter[];
}

export function compilePolicy(definition: ToolDefinition, parameters: Parameter[]): Policy {
  const policy: Policy = { lookups: [], values: [], rules: [], details: [], references: [], issues: [] };
  const lookups = Object.entries(definition.lookups ?? {});
  const allNames = [...GLOBALS, ...lookups.map(([name]) => name)];

  function compile(source: string | number | boolean, field: string, reach: Reach): Expression | undefined {
    try {
      const expression = Expression.compile(String(source));
      for (const reference of expression.references) {
        const problem = referenceProblem(reference, reach, { names: allNames, parameters });
        if (problem) throw new ExpressionMistake(problem, reference.position);
        policy.references.push({ ...reference, field });
      }
      return expression;
    } catch (error) {
      if (!(error instanceof ExpressionMistake)) throw error;
      policy.issues.push({ path: field, message: atPosition(error.message, error.position) });
      return undefined;
    }
  }

  const given = parameters.filter(({ filledWith }) => !filledWith || filledWith === "language");
  for (const [index, [name, { tool, each, arguments: written = {} }]] of lookups.entries()) {
    const path = `lookups.${name}`;
    if (!isLookupName(name))
      policy.issues.push({ path, message: `An expression cannot use the name "${name}". Choose one like order.` });
    const earlier = allNames.slice(GLOBALS.length, GLOBALS.length + index);
    const names = [...GLOBALS, ...earlier];
    const list = each === undefined ? undefined : compile(each, `${path}.each`, { names, parameters: given });
    const reach = { names: each === undefined ? names : [...names, "item"], parameters: given };
    const args = Object.entries(written).flatMap(([key, source]): Lookup["arguments"] => {
      const expression = compile(source, `${path}.arguments.${key}`, reach);
      return expression ? [[key, parameterIn(expression) ?? expression]] : [];
    });
    const read = policy.references.filter(({ field }) => field.startsWith(`${path}.`)).map(({ path }) => path[0]);
    policy.lookups.push({
      name,
      path,
      tool,
      each: list,
      arguments: args,
      after: earlier.filter((one) => read.includes(one)),
    });
  }

  for (const [index, parameter] of parameters.entries()) {
    if (parameter.value === undefined) continue;
    const known = parameters.filter(({ filledWith }, place) => filledWith !== "value" || place < index);
    const value = compile(parameter.value, `${parameter.path}.value`, { names: allNames, parameters: known });
    if (value) policy.values.push({ parameter, value });
  }

  const everything = { names: allNames, parameters };
  for (const [index, rule] of (definition.rules ?? []).entries()) {
    const path = `rules.${index}.require`;
    const require = compile(rule.require, path, everything);
    if (require?.canBeBoolean) policy.rules.push({ ...rule, require });
    else if (require)
      policy.issues.push({ path, message: atPosition("A rule must be true or false, like args.amount <= 200.", 0) });
  }

  for (const [index, { currency, ...detail }] of (definition.confirm_details ?? []).entries()) {
    const path = `confirm_details.${index}`;
    const value = compile(detail.value, `${path}.value`, everything);
    const code = currency && compile(currency.replace(/^[A-Z]{3}$/, "'$&'"), `${path}.currency`, everything);
    if (value) policy.details.push({ ...detail, value, ...(code && { currency: code }) });
  }
  return policy;
}

/** The parameter that an expression only passes on, as `args.order_id` does. */
export function parameterIn({ path }: Expression): string | undefined {
  return path?.length === 2 && path[0] === "args" ? path[1] : undefined;
}

/** The names of the parameters that an expression reads. */
export function parametersReadBy({ references }: Expression): string[] {
  return references.flatMap(({ path: [name, key] }) => (name === "args" && key) || []);
}

export function atPosition(message: string, position: number): string {
  return `At character ${position + 1}: ${message}`;
}

function referenceProblem({ path: [name = "", key] }: Reference, reach: Reach, all: Reach): string | undefined {
  if (!reach.names.includes(name)) {
    if (all.names.includes(name)) return `A lookup can use only those above it. Move ${name} up.`;
    if (name === "item") return "item is known only in the arguments of a lookup that has each.";
    if (all.parameters.some((parameter) => parameter.name === name)) return `Write args.${name}.`;
    const fix = ` Use one of: ${reach.names.join(", ")}. Text goes in single quotes.`;
    return `There is nothing named ${name}.${suggest(name, reach.names) || fix}`;
  }
  if (key === undefined) return undefined;
  if (name === "channel" || name === "now") return `${name} has no fields.`;
  if (name === "visitor" && !VISITOR_FIELDS.includes(key))
    return `A visitor has only these proven fields: ${VISITOR_FIELDS.join(", ")}.`;
  if (name !== "args" || reach.parameters.some((parameter) => parameter.name === key)) return undefined;
  const names = all.parameters.map((parameter) => parameter.name);
  return names.includes(key)
    ? `args.${key} is filled in later. Lookups come first, and then each value in its order.`
    : `There is no parameter ${key}.${suggest(key, names)}`;
}
