import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CheckField, SelectField, TextField } from "../../../form/fields.js";
import { TYPE_NAMES } from "../../../form/type-names.js";
import { IconButton } from "../../../kit/button.js";
import { Disclosure } from "../../../kit/page.js";
import type { Parameter, SectionProps } from "../draft.js";
import { ParameterIssues } from "../rules/amount-limit.js";
import { slotsIn } from "../slots.js";
import { ParameterOptions } from "./parameter-options.js";
import { createRenamer, withRowName } from "./rename.js";

const IN_SIGHT = ["name", "type", "location", "required", "description", "from", "no_limit"];
const LOCATIONS = { query: "Query", body: "Body", path: "Path", header: "Header" };

export function ParameterRow({ form, row, index }: SectionProps & { row: Parameter; index: number }): ReactNode {
  const at = `parameters.${index}`;
  const { url, body_template } = form.values;
  const inUrl = slotsIn(url).includes(row.name);
  const inTemplate = JSON.stringify(body_template ?? "").includes(`{{args.${row.name}}}`);
  const { name } = row;
  const optionNames = Object.keys(row)
    .filter((key) => !IN_SIGHT.includes(key))
    .join(", ");
  const [rename] = useState(createRenamer);

  function setName(typed: string): void {
    const draft = rename(form.values, (start) => withRowName(start, index, typed));
    form.set(`${at}.name`, typed);
    form.update(() => draft);
  }

  return (
    <fieldset className="parameter" aria-label={`Parameter ${name || index + 1}`}>
      <div className="parameter-head">
        <TextField name={`${at}.name`} label="Name" code placeholder="order_id" onChange={setName} />
        <SelectField name={`${at}.type`} label="Type" options={TYPE_NAMES} fallback="string" />
        <SelectField
          name={`${at}.location`}
          label="Sent in"
          options={LOCATIONS}
          fallback={inUrl ? "path" : inTemplate ? "body" : "query"}
        />
        <CheckField name={`${at}.required`} label="Required" fallback={inUrl} disabled={inUrl} />
        <IconButton icon={Trash2} label="Remove" onClick={() => form.set(at, undefined)} />
      </div>
      <TextField
        name={`${at}.description`}
        label="Description"
        hideLabel
        optional
        placeholder="What it is, with an example: the order number, like ORD-4821"
      />
      <ParameterIssues tool={form.values} row={row} path={at} />
      <Disclosure summary={optionNames ? `Options: ${optionNames}` : "Options"}>
        <ParameterOptions row={row} at={at} />
      </Disclosure>
    </fieldset>
  );
}
