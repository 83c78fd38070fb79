import type { ReactNode } from "react";
import { IssuesAt } from "../../../form/field.js";
import { SelectField, TextField } from "../../../form/fields.js";
import { Disclosure } from "../../../kit/page.js";
import type { SectionProps } from "../draft.js";
import { NewSecrets } from "../new-secrets.js";
import { bodyOf } from "../secrets.js";
import { CredentialField } from "./credential-field.js";
import { Verifier } from "./verifier.js";

const TYPES = {
  none: "None",
  hmac: "Signed requests (HMAC)",
  bearer: "Bearer token",
  api_key: "API key",
  basic: "User name and password",
  oauth2: "OAuth 2 client credentials",
};

export function Authentication({ form }: SectionProps): ReactNode {
  const { auth, stored_secrets } = form.values;
  const type = auth?.type ?? "none";
  const setType = (type: string): void => form.set("auth", type === form.base.auth?.type ? form.base.auth : { type });
  return (
    <>
      <SelectField
        name="auth.type"
        label="Kind of authentication"
        options={TYPES}
        fallback="none"
        onChange={setType}
        hint={type === "none" && "For an API of your own, signed requests are the safest."}
      />
      {type === "hmac" && (
        <CredentialField
          form={form}
          name="auth.secret"
          label="Signing secret"
          generate
          hint="Copy it to your API before you save. It is never shown again."
        />
      )}
      {type === "bearer" && <CredentialField form={form} name="auth.token" label="Token" generate perVisitor />}
      {type === "api_key" && (
        <>
          <div className="columns">
            <TextField name="auth.name" label="Key name" code placeholder="X-Api-Key" />
            <SelectField
              name="auth.in"
              label="Sent in"
              fallback="header"
              options={{ header: "A header", query: "The query" }}
            />
          </div>
          <CredentialField form={form} name="auth.value" label="Key" perVisitor />
        </>
      )}
      {type === "basic" && (
        <>
          <TextField
            name="auth.username"
            label="User name"
            code
            placeholder={stored_secrets?.includes("auth.username") ? "Stored. Leave blank to keep it." : undefined}
          />
          <CredentialField form={form} name="auth.password" label="Password" />
        </>
      )}
      {auth?.type === "oauth2" && (
        <>
          <TextField name="auth.token_url" label="Token URL" code placeholder="https://auth.shop.example/oauth/token" />
          <div className="columns">
            <TextField name="auth.client_id" label="Client ID" code />
            <TextField name="auth.scopes" label="Scopes" code optional placeholder="orders:read orders:write" />
          </div>
          <CredentialField form={form} name="auth.client_secret" label="Client secret" />
          <Disclosure summary="More OAuth options" open={Boolean(auth.audience ?? auth.token_header)}>
            <div className="columns">
              <TextField name="auth.audience" label="Audience" code optional />
              <SelectField
                name="auth.client_auth"
                label="Send the credentials"
                fallback="body"
                options={{ body: "In the body", basic: "As Basic authentication" }}
              />
            </div>
            <TextField
              name="auth.token_header"
              label="Header for the access token"
              code
              optional
              hint="Left blank, it goes as a bearer token."
            />
          </Disclosure>
        </>
      )}
      <IssuesAt name="auth" />
      <NewSecrets tools={bodyOf(form.values).tool} typed={form.values.secrets} />
      {(type === "hmac" || type === "bearer") && <Verifier type={type} tool={form.values} />}
    </>
  );
}
