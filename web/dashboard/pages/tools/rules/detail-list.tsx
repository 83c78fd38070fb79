import { Eye, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useFormScope } from "../../../form/context.js";
import { IssuesAt } from "../../../form/field.js";
import { SelectField, TextField } from "../../../form/fields.js";
import { RowGroup } from "../../../form/row-group.js";
import { Button } from "../../../kit/button.js";
import { sentenceCase } from "../../../kit/format.js";
import { type Path, writePath, writeValues } from "../../../rules/paths.js";
import { FORMATS } from "../card/card-fields.js";
import type { Detail } from "../draft.js";
import { ApprovalDetails } from "../test/rule-report.js";
import { useTester } from "../test/tester.js";
import { ExpressionField } from "./expression-field.js";
import { PickButton } from "./pick-button.js";
import { kindOf, sampleOf, valueIn } from "./sample.js";
import { type Row, useRows } from "./use-rows.js";

/** The tool's `confirm_details`. */
export function DetailList(): ReactNode {
  const { tool, test, form, run } = useTester();
  const { rows, add } = useRows<Detail>("confirm_details", "Detail");

  function addValue(path: Path, value: unknown): void {
    const label = sentenceCase(path.findLast((key) => key !== null) ?? "");
    add({ label, value: writeValues(path), ...(kindOf(path, value, tool) === "time" && { format: "date" }) });
  }

  const result = test?.result;
  const details = result?.terms?.details ?? [];
  const problem = form.error?.message ?? (result?.ok === false && !result.terms && result.detail);
  return (
    <>
      {rows.map((row) => (
        <DetailRow key={row.key} row={row} />
      ))}
      <IssuesAt name="confirm_details" />
      <div className="row">
        <PickButton small icon={Plus} question="What should the visitor see?" onPick={addValue}>
          Add a detail
        </PickButton>
        {rows.length > 0 && (
          <Button small variant="quiet" icon={Eye} busy={form.busy} onClick={() => run("dry")}>
            Preview
          </Button>
        )}
      </div>
      {rows.length > 0 && problem && <p className="hint">No preview with the values under Test. {problem}</p>}
      {rows.length > 0 && details.length > 0 && <ApprovalDetails title="As in the last test" details={details} />}
    </>
  );
}

function DetailRow({ row: { item: detail, at, title, arrows, remove } }: { row: Row<Detail> }): ReactNode {
  const { form } = useFormScope();
  const { tool, test } = useTester();

  /** Money starts with the currency that the sample has. */
  function setFormat(format: string): void {
    const sample = sampleOf(tool, test);
    const found = Object.keys(sample)
      .map((name) => [name, "currency"])
      .find((path) => valueIn(sample, path));
    form.set(`${at}.format`, format || undefined);
    form.set(
      `${at}.currency`,
      format.startsWith("money") ? (detail.currency ?? (found && writePath(found))) : undefined,
    );
  }

  return (
    <RowGroup name={at} title={title} actions={arrows} onRemove={remove}>
      <div className="columns">
        <TextField name={`${at}.label`} label="Label" />
        <SelectField name={`${at}.format`} label="Format" options={FORMATS} onChange={setFormat} />
      </div>
      <ExpressionField name={`${at}.value`} label="Value" />
      {(detail.format?.startsWith("money") || detail.currency) && (
        <ExpressionField name={`${at}.currency`} label="Currency" optional placeholder="EUR" />
      )}
      <IssuesAt name={at} />
    </RowGroup>
  );
}
