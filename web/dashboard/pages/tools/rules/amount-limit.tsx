import { type ReactNode, useState } from "react";
import { useField, useFormScope } from "../../../form/context.js";
import { Notes } from "../../../form/field.js";
import { CheckField, TextControl } from "../../../form/fields.js";
import { NumberField } from "../../../form/parsed-fields.js";
import { type Condition, literalOf, readCondition } from "../../../rules/condition.js";
import { keyOfPath } from "../../../rules/paths.js";
import { type Draft, type Parameter, pathOfRow, rowsOf } from "../draft.js";
import { requireFor, sourceOf } from "./expressions.js";

/** The server's issue names the fields of a tool file, and this one is in no other. */
const UNBOUNDED = /\bno_limit: true\b/;

interface LimitProps {
  tool: Draft;
  /** Where the tool is in the form: nothing, or a path that ends in a dot. */
  at?: string;
  row: Parameter;
  /** The parameter's path in the tool. */
  path: string;
  /** An import has already said that it needs a limit. */
  asked?: boolean;
}

/** A parameter's own issues. One about an amount with no limit becomes a question, which stays once it is answered. */
export function ParameterIssues({ tool, at = "", row, path, asked }: LimitProps): ReactNode {
  const field = useField(at + path);
  const isAbout = (message: string): boolean => UNBOUNDED.test(message);
  const [askedFor, setAskedFor] = useState(asked ? row.name : undefined);
  const isOpen = [...field.errors, ...field.warnings].some(isAbout);
  if (isOpen && askedFor !== row.name) setAskedFor(row.name);
  const others = {
    ...field,
    errors: field.errors.filter((one) => !isAbout(one)),
    warnings: field.warnings.filter((one) => !isAbout(one)),
  };

  return (
    <>
      {others.errors.length + others.warnings.length > 0 && (
        <div className="field">
          <Notes field={others} />
        </div>
      )}
      {(askedFor === row.name || row.no_limit) && (
        <fieldset className="field amount-limit">
          <legend>
            How much can a visitor ask for in <code>{row.name}</code>?
          </legend>
          <Answers tool={tool} at={at} row={row} path={path} />
          {field.errors.some(isAbout) && (
            <p className="field-error" role="alert">
              This looks like money. Set a limit, or say that it has none.
            </p>
          )}
        </fieldset>
      )}
    </>
  );
}

/** The same for each parameter, where they have no rows. `asked` holds paths in the tool. */
export function AllParameterIssues({
  tool,
  at,
  asked = [],
}: Pick<LimitProps, "tool" | "at"> & { asked?: string[] }): ReactNode {
  return rowsOf(tool).map((row, index) => {
    const path = pathOfRow(tool, row, index);
    return (
      path && <ParameterIssues key={path} tool={tool} at={at} row={row} path={path} asked={asked.includes(path)} />
    );
  });
}

function Answers({ tool, at = "", row, path }: LimitProps): ReactNode {
  const isWhole = row.type !== "object" && row.type !== "array";
  return (
    <div className="stack tight">
      {!isWhole && <p className="hint">Give the amount inside it a maximum, or add a rule that checks it.</p>}
      {isWhole && !row.no_limit && (
        <div className="columns">
          {row.type === "number" || row.type === "integer" ? (
            <NumberField name={`${at}${path}.maximum`} label="Never more than" />
          ) : (
            <LimitRule tool={tool} at={at} row={row} path={path} label="Never more than" />
          )}
          <LimitRule tool={tool} at={at} row={row} path={path} label="A person decides above" otherwise="team" />
        </div>
      )}
      <NoLimit name={`${at}${path}`} />
    </div>
  );
}

function NoLimit({ name }: { name: string }): ReactNode {
  const { form } = useFormScope();
  return (
    <CheckField
      name={`${name}.no_limit`}
      label="Any amount is fine, or this is not money"
      onChange={(on) => form.set(`${name}.no_limit`, on || undefined)}
    />
  );
}

/** A field that stands for the rule "this parameter is at most …". */
function LimitRule(props: LimitProps & { label: string; otherwise?: "team" }): ReactNode {
  const { tool, at = "", row, path, label, otherwise } = props;
  const { form } = useFormScope();
  const subject = ["args", row.name];
  const { rules = [] } = tool;
  const conditions = rules.map((rule) => readCondition(sourceOf(rule.require)));
  const index = conditions.findIndex(
    (condition, place) =>
      condition?.comparison === "atMost" &&
      condition.other.typed &&
      keyOfPath(condition.subject) === keyOfPath(subject) &&
      (rules[place]?.otherwise === "team") === (otherwise === "team"),
  );
  const place = index < 0 ? rules.length : index;
  const field = useField(index < 0 ? `${at}${path}.${label}` : `${at}rules.${index}.require`);

  function set(text: string): void {
    const typed = [literalOf(text.trim(), "atMost", true)];
    const condition: Condition = { subject, comparison: "atMost", other: { typed }, quantifiers: {} };
    const rule = { ...rules[place], require: requireFor(condition), ...(otherwise && { otherwise }) };
    const next = [...rules.slice(0, place), ...(text.trim() ? [rule] : []), ...rules.slice(place + 1)];
    form.set(`${at}rules`, next.length > 0 ? next : undefined);
    // Clears the parameter's issue, which this has answered.
    form.set(`${at}${path}.no_limit`, undefined);
  }

  const text = conditions[index]?.other.typed?.[0]?.text ?? "";
  return <TextControl field={field} label={label} inputMode="decimal" text={text} onText={set} />;
}
