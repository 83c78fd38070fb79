import { Fragment, type ReactNode } from "react";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { useFormScope } from "../../../form/context.js";
import { CheckField, TextField } from "../../../form/fields.js";
import type { FormState } from "../../../form/use-form.js";
import { type Draft, rowsOf } from "../draft.js";
import { CredentialField } from "./credential-field.js";

interface ChecksProps {
  tool: Draft;
  /** Where the tool is in the form: nothing, or a path that ends in a dot. */
  at: string;
}

/** The ways to keep each visitor to their own records. */
export function OwnershipChecks({ tool, at }: ChecksProps): ReactNode {
  const { form } = useFormScope();
  const hasOwner = typeof tool.owner === "object";
  const isRows = Array.isArray(tool.parameters);
  // A rule makes a tool verified-only without that field, and the answer must outlive the rule.
  const keepAnswer = (): unknown => tool.access === "own" && form.set(`${at}verified_only`, true);
  return (
    <fieldset className="stack" onChange={keepAnswer}>
      <legend className="checks-title">How do we know that a record is theirs? Tick at least one.</legend>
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
      {rowsOf(tool).map(({ name, from }, index) => {
        const rule = `${at}parameters.${isRows ? index : `properties.${name}`}.from`;
        // A field's path cannot reach a property with a dot in its name. It is edited in the JSON.
        if (!name || (!isRows && name.includes("."))) return null;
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
