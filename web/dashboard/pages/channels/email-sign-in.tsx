import type { ReactNode } from "react";
import { useFormScope } from "../../form/context.js";
import { SelectField, TextField } from "../../form/fields.js";
import { valueAt } from "../../form/paths.js";
import { SecretField } from "../../form/secret-field.js";

const CHOICES = { password: "A password", microsoft: "Microsoft 365", google: "Google (Gmail)" };

const PROVIDERS: Record<string, { hosts: Record<string, string>; hint: string }> = {
  microsoft: {
    hosts: { imap_host: "outlook.office365.com", smtp_host: "smtp.office365.com" },
    hint: "Register an app in Microsoft Entra with IMAP.AccessAsApp and SMTP.SendAsApp, and give it access to the mailbox in Exchange.",
  },
  google: {
    hosts: { imap_host: "imap.gmail.com", smtp_host: "smtp.gmail.com" },
    hint: "Make an OAuth client in Google Cloud, and a refresh token for the mailbox with the scope https://mail.google.com/.",
  },
};

/** How the email channel signs in to its mail servers, and the fields that OAuth needs. */
export function EmailSignIn({ stored }: { stored: string[] }): ReactNode {
  const { form } = useFormScope();
  const chosen = String(valueAt(form.values, "sign_in") ?? "password");
  const provider = PROVIDERS[chosen];

  /** Fills in the provider's hosts, but leaves one that was typed. */
  function choose(next: string): void {
    form.set("sign_in", next);
    // A token address belongs to one provider.
    form.set("oauth_token_url", undefined);
    for (const [field, host] of Object.entries(PROVIDERS[next]?.hosts ?? {})) {
      const current = valueAt(form.values, field);
      if (!current || current === provider?.hosts[field]) form.set(field, host);
    }
  }

  const secret = (name: string, label: string, hint?: string): ReactNode => (
    <SecretField name={name} label={label} hint={hint} stored={stored.includes(name)} />
  );
  return (
    <>
      <SelectField
        name="sign_in"
        label="Sign in with"
        options={CHOICES}
        fallback="password"
        hint={provider?.hint}
        onChange={choose}
      />
      {chosen === "microsoft" && <TextField name="oauth_tenant" label="Directory (tenant) ID" code />}
      {provider && (
        <div className="columns">
          <TextField name="oauth_client_id" label="Client ID" code />
          {secret(
            "oauth_client_secret",
            "Client secret",
            chosen === "microsoft" ? "Its value, not its ID." : undefined,
          )}
        </div>
      )}
      {chosen === "google" && secret("oauth_refresh_token", "Refresh token")}
    </>
  );
}
