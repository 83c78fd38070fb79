import { Fragment, type ReactNode } from "react";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { useFormScope } from "../../../form/context.js";
import { CheckField, TextField } from "../../../form/fields.js";
import type { FormState } from "../../../form/use-form.js";
import { Notice } from "../../../kit/status.js";
import { tiesOf } from "../audiences.js";
import { type Draft, type Parameter, pathOfRow, rowsOf } from "../draft.js";
import { kindOf } from "../rules/sample.js";
import { slotsIn } from "../slots.js";
import { CredentialField } from "./credential-field.js";

interface ChecksProps {
  tool: Draft;
  /** Where the tool is in the form: nothing, or a path that ends in a dot. */
  at: string;
}

/** A yes or no, or a decimal number such as an amount, is nobody's record. */
function canNameARecord({ name, type }: Parameter, tool: Draft): boolean {
  const isDecimal = type === "number" && kindOf(["args", name], undefined, tool) === "number";
  return slotsIn(tool.url).includes(name) || !(isDecimal || type === "boolean");
}

/** The ways to keep each visitor to their own records. */
export function OwnershipChecks({ tool, at, others }: ChecksProps & { others?: Draft[] }): ReactNode {
  const { form } = useFormScope();
  const hasOwner = typeof tool.owner === "object";
  const ties = tiesOf(tool, others);
  // A rule makes a tool verified-only without that field, and the answer must outlive the rule.
  const keepAnswer = (): unknown => tool.access === "own" && form.set(`${at}verified_only`, true);
  return (
    <fieldset className="stack" onChange={keepAnswer}>
      <legend className="checks-title">
        How do we know that a record is theirs?{ties.length === 0 && " Tick at least one."}
      </legend>
      {ties.map(({ lookup, parameter }, index) => (
        <Notice key={index} tone="success">
          The lookup <code>{lookup}</code> under Rules checks that <code>{parameter}</code> is theirs.
        </Notice>
      ))}
      {ties.length === 0 && effectOf(tool) === "write" && (
        <p className="hint">A lookup under Rules counts too, if its tool gives only the visitor's own records.</p>
      )}
      {(hasOwner || effectOf(tool) === "read") && (
        <CheckField
          name={`${at}owner`}
          label="The response says whose it is"
          hint="Records of other people are removed. In a test, give a customer's email as the visitor's."
          checked={hasOwner}
          onChange={(on) => form.set(`${at}owner`, on ? { path: "", equals: "{{visitor.email}}" } : undefined)}
        />
      )}
      {hasOwner && (
        <div className="columns nested">
          <TextField name={`${at}owner.path`} label="Path to a record's owner" code placeholder="billing.email" />
          <TextField name={`${at}owner.equals`} label="Must equal" code />
        </div>
      )}
      {rowsOf(tool).map((row, index) => {
        const { name, from, value } = row;
        const path = pathOfRow(tool, row, index);
        if (!name || !path || (!from && (value !== undefined || !canNameARecord(row, tool)))) return null;
        const rule = `${at}${path}.from`;
        return (
          <Fragment key={rule}>
            <CheckField
              name={rule}
              label={
                <>
                  Another tool checks that <code>{name}</code> is theirs
                </>
              }
              onChange={(on) => form.set(rule, on ? { tool: "", path: "" } : undefined)}
            />
            {from && (
              <div className="stack nested">
                <div className="columns">
                  <TextField name={`${rule}.tool`} label="Tool that finds their records" code placeholder="get_order" />
                  <TextField name={`${rule}.path`} label="Path to the value in its result" code placeholder="id" />
                </div>
                <CheckField name={`${rule}.fill`} label="Fill in the one value found, without asking" />
              </div>
            )}
          </Fragment>
        );
      })}
      <ForwardIdentity tool={tool} at={at} />
    </fieldset>
  );
}

export function ForwardIdentity({ tool, at }: ChecksProps): ReactNode {
  const { form } = useFormScope();
  return (
    <>
      <CheckField
        name={`${at}forward_identity`}
        label="Tell your API who is asking"
        hint="Adds a signed token with the visitor's proven email or phone. It protects records only if your API checks it."
      />
      {(tool.forward_identity || tool.identity_secret !== undefined) && (
        <div className="nested">
          <CredentialField
            form={form as FormState<Draft>}
            name={`${at}identity_secret`}
            label="Key for the identity token"
            generate
            removable
            hint="Without one, it is signed with the tool's own secret."
          />
        </div>
      )}
    </>
  );
}
