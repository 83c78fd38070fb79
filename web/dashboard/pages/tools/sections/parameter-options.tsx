import type { ReactNode } from "react";
import { useFormScope } from "../../../form/context.js";
import { CheckField, SelectField, TextField } from "../../../form/fields.js";
import { JsonField, type Notation, NumberField, ParsedField, parseJson } from "../../../form/parsed-fields.js";
import { isUnparsed } from "../../../form/unparsed.js";
import { listsIn, type Path, writeValues } from "../../../rules/paths.js";
import type { Parameter } from "../draft.js";
import { ExpressionField } from "../rules/expression-field.js";

const GROUNDING = {
  "": "Decided by its type",
  exact: "Must be in the conversation",
  free: "May be reworded",
  off: "Not checked",
};

/** Text stays text for a text parameter, so that 007 keeps its zeros. */
function notationFor(type: Parameter["type"] = "string"): Notation<unknown> {
  return {
    format: (value) => (typeof value === "string" ? value : JSON.stringify(value)),
    parse(text): unknown {
      const parsed = type === "string" ? text || undefined : parseJson(text);
      return isUnparsed(parsed) && type !== "array" && type !== "object" ? text : parsed;
    },
  };
}

export function ParameterOptions({ row, at }: { row: Parameter; at: string }): ReactNode {
  const { form } = useFormScope();
  const { type = "string" } = row;
  const one = notationFor(type);
  const many: Notation<unknown[]> = {
    format: (values) => [values].flat().map(one.format).join("\n"),
    parse: (text) =>
      text.trim()
        ? text
            .split("\n")
            .filter((line) => line.trim())
            .map((line) => one.parse(line.trim()))
        : undefined,
  };
  // An option that does not suit the type still shows while it has a value.
  const shows = (suits: boolean, ...keys: (keyof Parameter)[]): boolean =>
    suits || keys.some((key) => row[key] !== undefined);

  /** A number takes the total of a list's values. */
  function pickValue(path: Path): void {
    const isTotal = listsIn([path]).length === 1 && (type === "number" || type === "integer");
    form.set(`${at}.value`, isTotal ? `sum(${writeValues(path)})` : writeValues(path));
  }

  return (
    <>
      <ExpressionField
        name={`${at}.value`}
        label="Worked out by code"
        optional
        placeholder="order.total"
        hint="The visitor is not asked for it, and cannot change it."
        onPick={pickValue}
      />
      <div className="columns">
        <ParsedField name={`${at}.enum`} label="Allowed values" optional rows={1} hint="One per line." {...many} />
        <ParsedField name={`${at}.default`} label="Default" optional {...one} />
      </div>
      <div className="columns">
        <TextField
          name={`${at}.choices.tool`}
          label="Tool that lists the choices"
          optional
          code
          placeholder="list_orders"
          hint="The visitor picks one of its records."
          onChange={(tool) => form.set(`${at}.choices`, tool ? { ...row.choices, tool } : undefined)}
        />
        {row.choices && (
          <TextField name={`${at}.choices.path`} label="Field that holds the value" optional code placeholder="id" />
        )}
      </div>
      {shows(type === "string", "format", "pattern", "minLength", "maxLength") && (
        <div className="columns">
          <TextField name={`${at}.format`} label="Format" optional code placeholder="email, date, date-time" />
          <TextField name={`${at}.pattern`} label="Pattern" optional code placeholder="^ORD-\d+$" />
          <NumberField name={`${at}.minLength`} label="Shortest" optional />
          <NumberField name={`${at}.maxLength`} label="Longest" optional />
        </div>
      )}
      {shows(type === "number" || type === "integer", "minimum", "maximum") && (
        <div className="columns">
          <NumberField name={`${at}.minimum`} label="Minimum" optional />
          <NumberField name={`${at}.maximum`} label="Maximum" optional />
        </div>
      )}
      {shows(type === "array", "items") && (
        <JsonField
          name={`${at}.items`}
          label="Each item, as JSON Schema"
          optional
          rows={2}
          placeholder={'{ "type": "string" }'}
        />
      )}
      {shows(type === "object", "properties") && (
        <JsonField
          name={`${at}.properties`}
          label="Properties, as JSON Schema"
          optional
          rows={2}
          placeholder={'{ "city": { "type": "string" } }'}
        />
      )}
      {shows(type === "array", "explode") && (
        <CheckField
          name={`${at}.explode`}
          label="Repeat the key for each item"
          fallback
          hint="Otherwise the list is sent as a,b."
        />
      )}
      <SelectField name={`${at}.grounding`} label="Guard against made-up values" options={GROUNDING} />
      <CheckField
        name={`${at}.allow_other_contact`}
        label="May be somebody else's email or phone"
        hint="Such as the recipient of a gift."
      />
    </>
  );
}
