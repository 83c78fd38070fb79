import type { ReactNode } from "react";
import { useFormScope } from "../../form/context.js";
import { CheckField, SelectField, TextField } from "../../form/fields.js";
import { NumberField } from "../../form/parsed-fields.js";
import { valueAt } from "../../form/paths.js";
import { SecretField } from "../../form/secret-field.js";
import { Disclosure } from "../../kit/page.js";
import { EmailSignIn } from "./email-sign-in.js";

const SECURITY = { "": "Chosen by the port", tls: "TLS", starttls: "STARTTLS", none: "None" };

export function EmailFields({ stored }: { stored: string[] }): ReactNode {
  const hasOAuth = useHasOAuth();
  return (
    <>
      <div className="columns">
        <TextField name="address" label="Address" type="email" placeholder="help@example.com" />
        <TextField name="name" label="Sender name" placeholder="Customer support" optional />
      </div>
      <EmailSignIn stored={stored} />
      <h3>Receiving</h3>
      <TextField
        name="aliases"
        label="Aliases"
        placeholder="support@example.com, orders@example.com"
        hint="List any that forward here. A sender is verified only by mail that was written to one of yours."
        optional
      />
      <MailServer protocol="imap" port={993} stored={stored}>
        <TextField name="imap_folder" label="Folder" placeholder="INBOX" optional />
      </MailServer>
      <Disclosure summary="Receive on a webhook instead" open={stored.includes("webhook_secret")}>
        <SecretField
          name="webhook_secret"
          label="Webhook secret"
          hint="For a mail service that posts each raw message to a URL. Leave the IMAP host blank."
          stored={stored.includes("webhook_secret")}
          removable
          generate
        />
      </Disclosure>
      <h3>Sending</h3>
      <MailServer protocol="smtp" port={587} stored={stored} />
      <Disclosure summary="Advanced">
        <TextField
          name="receiving_server"
          label="Trust this server's DMARC verdict"
          placeholder="mx.example.com"
          hint="The name that opens its Authentication-Results header. Set it only if that server adds one to every message, or a sender can forge it."
          optional
          code
        />
        {hasOAuth && (
          <TextField
            name="oauth_token_url"
            label="OAuth token address"
            placeholder="The provider's own"
            optional
            code
          />
        )}
      </Disclosure>
    </>
  );
}

function useHasOAuth(): boolean {
  return (valueAt(useFormScope().form.values, "sign_in") ?? "password") !== "password";
}

interface MailServerProps {
  protocol: "imap" | "smtp";
  /** The usual one. */
  port: number;
  stored: string[];
  children?: ReactNode;
}

function MailServer({ protocol, port, stored, children }: MailServerProps): ReactNode {
  const title = protocol.toUpperCase();
  const password = `${protocol}_password`;
  const { values } = useFormScope().form;
  const hasHost = Boolean(valueAt(values, `${protocol}_host`));
  const hasOAuth = useHasOAuth();
  const takesPassword = !hasOAuth || (protocol === "smtp" && valueAt(values, "smtp_oauth") === false);
  return (
    <>
      <div className="columns">
        <TextField name={`${protocol}_host`} label={`${title} host`} placeholder={`${protocol}.example.com`} code />
        {takesPassword && (
          <SecretField
            name={password}
            label={`${title} password`}
            stored={stored.includes(password) && hasHost}
            hint={
              stored.includes(password) && !hasHost && "With no host, the stored password is deleted when you save."
            }
            removable={protocol === "smtp"}
          />
        )}
      </div>
      {hasOAuth && protocol === "smtp" && (
        <CheckField
          name="smtp_oauth"
          label="Send with the same sign-in"
          hint="Turn this off if another provider sends the replies."
          fallback
        />
      )}
      <Disclosure summary={`${title} port, user and security`}>
        <div className="columns">
          <NumberField name={`${protocol}_port`} label={`${title} port`} placeholder={String(port)} optional />
          <TextField name={`${protocol}_user`} label={`${title} user`} placeholder="The address" optional />
          <SelectField name={`${protocol}_security`} label={`${title} security`} options={SECURITY} />
          {children}
        </div>
      </Disclosure>
    </>
  );
}
