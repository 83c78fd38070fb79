import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { JsonSchema } from "../../../../src/protocol/json-schema.js";
import { invalid } from "../../api/error.js";
import { useFormScope } from "../../form/context.js";
import { IssuesAt } from "../../form/field.js";
import { CheckField, SelectField, TextField } from "../../form/fields.js";
import { ListField } from "../../form/parsed-fields.js";
import { RowGroup } from "../../form/row-group.js";
import { TYPE_NAMES } from "../../form/type-names.js";
import { Button } from "../../kit/button.js";

/** One property of an event's JSON Schema. Keywords that have no field here are kept as they are. */
export interface Detail {
  name: string;
  required: boolean;
  schema: JsonSchema;
}

export function detailsOf({ properties = {}, required = [] }: JsonSchema = {}): Detail[] {
  return Object.entries(properties).map(([name, schema]) => ({ name, required: required.includes(name), schema }));
}

export function schemaOf(details: Detail[], before?: JsonSchema): JsonSchema | undefined {
  if (details.length === 0) return undefined;
  const rows = details.map((detail) => ({ ...detail, name: detail.name.trim() }));
  const issues = rows.flatMap(({ name }, index) => {
    if (name && rows.findIndex((other) => other.name === name) === index) return [];
    return { path: `parameters.${index}.name`, message: name ? "Another detail has this name." : "Give it a name." };
  });
  if (issues.length > 0) throw invalid(issues);
  return {
    ...before,
    type: "object",
    properties: Object.fromEntries(rows.map(({ name, schema }) => [name, schema])),
    required: rows.filter(({ required }) => required).map(({ name }) => name),
  };
}

export function EventDetails({ details }: { details: Detail[] }): ReactNode {
  const { form } = useFormScope();
  const blank: Detail = { name: "", required: false, schema: { type: "string" } };
  return (
    <>
      <div>
        <h3>Details</h3>
        <p className="hint">What the model fills in when it fires the event. A tool sends its result instead.</p>
      </div>
      {details.map(({ schema }, index) => {
        const at = `parameters.${index}`;
        return (
          <RowGroup key={at} name={at} title={`Detail ${index + 1}`}>
            <div className="columns">
              <TextField name={`${at}.name`} label="Name" placeholder="category" code />
              <SelectField
                name={`${at}.schema.type`}
                label="Type"
                options={TYPE_NAMES}
                fallback="string"
                onChange={(type) => form.set(`${at}.schema`, { type, description: schema.description })}
              />
            </div>
            <TextField name={`${at}.schema.description`} label="Description" optional />
            {schema.type === "string" && (
              <ListField name={`${at}.schema.enum`} label="Allowed values" hint="Separated by commas." optional />
            )}
            <CheckField name={`${at}.required`} label="Required" />
          </RowGroup>
        );
      })}
      <IssuesAt name="parameters" />
      <div>
        <Button icon={Plus} onClick={() => form.set("parameters", [...details, blank])}>
          Add a detail
        </Button>
      </div>
    </>
  );
}
