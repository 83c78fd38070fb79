import type { ToolView } from "../../../../src/api/tools.js";
import { isContainer } from "../../form/paths.js";
import type { FormState } from "../../form/use-form.js";
import { sentenceCase } from "../../kit/format.js";
import { slotsIn } from "./slots.js";

/** What the form holds: a tool, whole or not, with the values of the named secrets that it brings. */
export type Draft = Partial<ToolView> & { secrets?: Record<string, string> };

export type Parameter = Extract<NonNullable<ToolView["parameters"]>, unknown[]>[number];

export type Lookup = NonNullable<ToolView["lookups"]>[string];
export type Rule = NonNullable<ToolView["rules"]>[number];
export type Detail = NonNullable<ToolView["confirm_details"]>[number];

export const BLANK: Draft = { name: "", description: "", method: "GET", url: "", auth: { type: "none" } };

export function titleOf({ display_name, name = "" }: Draft): string {
  return display_name ?? sentenceCase(name);
}

export function sendsBody({ method = "GET" }: Draft): boolean {
  return ["POST", "PUT", "PATCH"].includes(method);
}

/** The parameters as rows, whichever of the two ways they are written in, and however far their typing has come. */
export function rowsOf({ parameters }: Draft): Parameter[] {
  if (Array.isArray(parameters)) return parameters.filter((row) => typeof row?.name === "string");
  const required: unknown[] = [parameters?.required].flat();
  return Object.entries(isContainer(parameters?.properties) ? parameters.properties : {}).map(
    ([name, property]) =>
      ({ ...property, name, required: required.includes(name) || property?.required === true }) as Parameter,
  );
}

/** Where a row of `rowsOf` stands in the tool. A field's path cannot reach a property with a dot in its name. */
export function pathOfRow({ parameters }: Draft, { name }: Parameter, index: number): string | undefined {
  if (Array.isArray(parameters)) return `parameters.${index}`;
  return name.includes(".") ? undefined : `parameters.properties.${name}`;
}

/** The parameters that a model would be asked for. */
export function askedOf(tool: Draft): Parameter[] {
  const slots = slotsIn(tool.url);
  return rowsOf(tool)
    .filter(({ name, from, value }) => name && name !== tool.language_param && !from?.fill && value === undefined)
    .map((row) => (slots.includes(row.name) ? { ...row, required: true } : row));
}

/** What each section of the tool form is given. */
export interface SectionProps {
  form: FormState<Draft>;
}
