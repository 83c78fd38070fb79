import type { ReactNode } from "react";
import { CheckField, SelectField, TextField } from "../../../form/fields.js";
import { JsonField } from "../../../form/parsed-fields.js";
import { SecretField } from "../../../form/secret-field.js";
import { Disclosure } from "../../../kit/page.js";
import { Notice } from "../../../kit/status.js";
import { useCan, useMe } from "../../../session/me.js";
import { askedOf, type Draft, type Parameter } from "../draft.js";
import type { Test } from "./last-tests.js";
import { keyOf } from "./test-request.js";

export function TestFields({ tool }: { tool: Draft }): ReactNode {
  const { email, workspace } = useMe();
  const canAssert = useCan("visitor:assert");
  const written = JSON.stringify(tool);
  const uses = (placeholder: string): boolean => written.includes(`{{${placeholder}`);
  const asked = new Map(askedOf(tool).map((parameter) => [parameter.name, parameter]));
  // A lookup usually finds only the visitor's own records, so a sample needs a customer's address.
  const readsRecords = tool.lookups !== undefined;
  const emailField = canAssert && (
    <TextField
      name="visitor.email"
      label="Visitor's email"
      optional
      placeholder={email ?? undefined}
      hint={`${readsRecords ? "The customer whose record this is. " : ""}Left blank, the visitor is you. Acting as another is logged.`}
    />
  );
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
      {readsRecords && emailField}
      <Disclosure summary="Visitor and language">
        {canAssert ? (
          <>
            {!readsRecords && emailField}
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

/** The likely reason why a test found no record. */
export function RanAsMember({ test }: { test?: Test }): ReactNode {
  const { email } = useMe();
  const canAssert = useCan("visitor:assert");
  const typed = test?.input.visitor;
  const isNotFound = test?.result.ok === false && ["not_found", "other_identity"].includes(test.result.code);
  if (!isNotFound || typed?.email || typed?.phone) return null;
  return (
    <Notice title={`This test ran as you, ${email}`}>
      {canAssert
        ? "To see a customer's record, give their address as the visitor's email."
        : "Your role can see only your own records. Try one of those."}
    </Notice>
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
