import type { ReactNode } from "react";
import { CheckField, SelectField, TextField } from "../../../form/fields.js";
import { JsonField } from "../../../form/parsed-fields.js";
import { SecretField } from "../../../form/secret-field.js";
import { Disclosure } from "../../../kit/page.js";
import { useCan, useMe } from "../../../session/me.js";
import type { Draft, Parameter } from "../draft.js";
import { askedOf, keyOf } from "./test-request.js";

export function TestFields({ tool }: { tool: Draft }): ReactNode {
  const { email, workspace } = useMe();
  const canAssert = useCan("visitor:assert");
  const written = JSON.stringify(tool);
  const uses = (placeholder: string): boolean => written.includes(`{{${placeholder}`);
  const asked = new Map(askedOf(tool).map((parameter) => [parameter.name, parameter]));
  return (
    <>
      {Array.from(asked, ([name, parameter]) => (
        <Argument key={name} parameter={parameter} />
      ))}
      {uses("user") && <SecretField name="user_token" label="A visitor's own token" />}
      {uses("page.") && (
        <JsonField name="page" label="Values from the page" rows={2} placeholder={'{ "product": "fern" }'} />
      )}
      {uses("screen") && <TextField name="screen" label="Screen" optional />}
      <Disclosure summary="Visitor and language">
        {canAssert ? (
          <>
            <TextField
              name="visitor.email"
              label="Visitor's email"
              optional
              placeholder={email ?? undefined}
              hint="Left blank, the visitor is you. Acting as another is logged."
            />
            <TextField name="visitor.phone" label="Visitor's phone" optional />
            {uses("visitor.claims") && <JsonField name="visitor.claims" label="Visitor's claims" optional rows={2} />}
            <CheckField name="visitor.verified" label="That visitor is verified" fallback />
          </>
        ) : (
          <p className="hint">The visitor is you, {email}, verified.</p>
        )}
        <TextField name="language" label="Visitor's language" optional placeholder={workspace.languages[0]} />
      </Disclosure>
    </>
  );
}

/** The server turns "5" into 5 and "true" into true, as it does for a model. */
function Argument({ parameter }: { parameter: Parameter }): ReactNode {
  const { name, description, type, required, enum: members } = parameter;
  const props = {
    name: `arguments.${keyOf(name)}`,
    label: <code>{name}</code>,
    hint: description,
    optional: !required,
  };
  const choices = type === "boolean" ? [true, false] : members;
  if (type === "array" || type === "object")
    return <JsonField {...props} rows={1} placeholder={type === "array" ? '["a", "b"]' : "{ }"} />;
  if (Array.isArray(choices)) return <SelectField {...props} options={["", ...choices.map(String)]} />;
  return <TextField {...props} />;
}
