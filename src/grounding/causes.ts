import { traceEmbedded } from "./embedded.js";
import { isIsoMoment } from "./moment.js";
import { isIdentifier, isQuantity, kindOf } from "./parameter.js";
import type { Scope } from "./scope.js";
import { isExample, isStandIn } from "./stand-ins.js";

const LONGEST_QUOTE = 80;
const MOST_MEMBERS = 20;

/** Why a value is stopped and what to do about it, in words for the model. */
export function causeOf(text: string, scope: Scope): string {
  return `${scope.path}: ${faultOf(text, scope)}`;
}

function faultOf(text: string, scope: Scope): string {
  const { name, schema } = scope;
  const kind = kindOf(scope);
  const value = /^-?\d+(?:\.\d+)?$/.test(text) && text.length <= LONGEST_QUOTE ? text : quote(text);
  if (isStandIn(text, name)) return `${value} is a placeholder. Ask the visitor for the real value.`;
  if (kind === "enum") {
    const members = schema.enum ?? [schema.const];
    const list = members.length <= MOST_MEMBERS ? `: ${members.map((one) => JSON.stringify(one)).join(", ")}` : "";
    return `${value} is not allowed. Use one of the listed values${list}.`;
  }
  if (isExample(text, schema)) return `${value} is only the description's example. Ask the visitor, or look it up.`;
  const unknown = "is not in the visitor's messages or in a result";
  if (isIdentifier(scope)) return `${value} ${unknown}. Copy it exactly from there, look it up, or ask the visitor.`;
  if (isQuantity(text, scope) || isIsoMoment(text))
    return `${value} does not follow from the conversation. Ask the visitor, or leave it out if it is optional.`;
  const { failed } = traceEmbedded(text, scope);
  if (failed !== undefined && failed !== text)
    return `it holds ${quote(failed)}, which ${unknown}. Correct or remove that.`;
  return scope.context.effect === "write"
    ? `${value} ${unknown}. Use their exact words with nothing added, or ask the visitor.`
    : `${value} ${unknown}. Use the visitor's own words, or ask them.`;
}

function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}
