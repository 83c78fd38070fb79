import { Braces, List, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IssuesAt } from "../../../form/field.js";
import { JsonField } from "../../../form/parsed-fields.js";
import { Button } from "../../../kit/button.js";
import type { SectionProps } from "../draft.js";
import { rowsOf, sendsBody } from "../draft.js";
import { AllParameterIssues } from "../rules/amount-limit.js";
import { ParameterRow } from "./parameter-row.js";

export function Parameters({ form }: SectionProps): ReactNode {
  const [prefersJson, setPrefersJson] = useState(false);
  const { parameters = [] } = form.values;
  const rows = rowsOf(form.values);
  const fitsRows = Array.isArray(parameters) && parameters.length === rows.length;

  if (prefersJson || !fitsRows) {
    return (
      <>
        <JsonField
          name="parameters"
          label="Parameters"
          rows={8}
          onFocus={() => setPrefersJson(true)}
          hint="A list of rows, or a JSON Schema object whose properties carry x-in."
        />
        <AllParameterIssues tool={form.values} />
        <div>
          <Button small variant="quiet" icon={List} disabled={!fitsRows} onClick={() => setPrefersJson(false)}>
            Edit as rows
          </Button>
        </div>
      </>
    );
  }
  const add = (): void =>
    form.update((tool) => ({
      ...tool,
      parameters: [...rows, { name: "", required: true, ...(sendsBody(tool) && { location: "body" }) }],
    }));
  return (
    <>
      {rows.length === 0 && (
        <p className="muted">Nothing yet. Add what your API needs to be told, such as an order number.</p>
      )}
      {rows.map((row, index) => (
        <ParameterRow key={index} form={form} row={row} index={index} />
      ))}
      <IssuesAt name="parameters" />
      <div className="row">
        <Button small icon={Plus} onClick={add}>
          Add a parameter
        </Button>
        <Button small variant="quiet" icon={Braces} onClick={() => setPrefersJson(true)}>
          Edit as JSON
        </Button>
      </div>
    </>
  );
}
