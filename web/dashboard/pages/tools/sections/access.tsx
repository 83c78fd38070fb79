import type { ReactNode } from "react";
import { useNames } from "../../../api/use-names.js";
import { CHANNEL_NAMES } from "../../../conversation/names.js";
import { useField } from "../../../form/context.js";
import { Field } from "../../../form/field.js";
import { CheckField, CheckListField, RadioField, SelectField, TextField } from "../../../form/fields.js";
import { NumberField } from "../../../form/parsed-fields.js";
import type { Draft, SectionProps } from "../draft.js";
import { CredentialField } from "./credential-field.js";

const { test: _, ...CHANNELS } = CHANNEL_NAMES;

export function Access({ form }: SectionProps): ReactNode {
  const tool = form.values;
  const agents = useNames("/agents");
  const screens = { ...useNames("/screens"), ...Object.fromEntries(tool.screens?.map((name) => [name, name]) ?? []) };

  function setScope(scope: string): void {
    form.set("scope", scope);
    form.set("screens", scope === "screen" ? form.base.screens : undefined);
  }

  return (
    <>
      <CheckField
        name="verified_only"
        label="Verified visitors only"
        hint="For anything about a person's own account. Others are asked to prove who they are."
      />
      <CheckField
        name="forward_identity"
        label="Tell your API who is asking"
        hint="Adds a signed token with the visitor's proven email or phone."
      />
      {(tool.forward_identity || tool.identity_secret !== undefined) && (
        <div className="nested">
          <CredentialField
            form={form}
            name="identity_secret"
            label="Key for the identity token"
            generate
            removable
            hint="Without one, it is signed with the secret in section 2."
          />
        </div>
      )}
      <Ownership />
      <CheckListField name="channels" label="Channels" options={CHANNELS} allWhenAbsent />
      <RadioField
        name="scope"
        label="Where on your site"
        fallback="global"
        options={{ global: "Everywhere", screen: "On some screens" }}
        onChange={setScope}
      />
      {(tool.scope === "screen" || tool.screens) && (
        <CheckListField
          name="screens"
          label="Screens"
          options={screens}
          hint={Object.keys(screens).length === 0 && "There are none yet. Add one on the Screens page."}
        />
      )}
      <div className="columns">
        <SelectField name="agent" label="Agent" options={{ "": "Every agent", ...agents }} />
        <NumberField name="timeout_ms" label="Timeout, in ms" placeholder="8000" />
        <NumberField name="concurrency" label="Calls at once" placeholder="8" />
      </div>
      <CheckField
        name="enabled"
        label="Active"
        fallback
        hint="A paused tool can be tested, but the assistant does not use it."
      />
    </>
  );
}

const OWNERS = {
  api: { label: "My API checks it, or it does not apply", value: undefined },
  match: { label: "Remove records that are not the visitor's", value: { path: "", equals: "{{visitor.email}}" } },
  anyone: { label: "Any verified visitor may see any record", value: "anyone" },
};

function Ownership(): ReactNode {
  const field = useField<Draft["owner"]>("owner");
  const kind = typeof field.value === "object" ? "match" : (field.value ?? "api");
  return (
    <>
      <Field field={field} label="Whose records are they?">
        <select
          className="input"
          value={kind}
          onChange={({ target }) => field.set(OWNERS[target.value as typeof kind].value)}
          {...field.control}
        >
          {Object.entries(OWNERS).map(([key, { label }]) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      {kind === "match" && (
        <div className="columns nested">
          <TextField name="owner.path" label="Path to a record's owner" code placeholder="billing.email" />
          <TextField name="owner.equals" label="Must equal" code />
        </div>
      )}
    </>
  );
}
