import type { ReactNode } from "react";
import { TextField } from "../../form/fields.js";
import { SecretField } from "../../form/secret-field.js";
import { Disclosure } from "../../kit/page.js";

export function WhatsAppFields({ stored }: { stored: string[] }): ReactNode {
  return (
    <>
      <TextField
        name="phone_number_id"
        label="Phone number ID"
        hint="From your Meta app. It is not the number itself."
        code
      />
      <MetaFields
        stored={stored}
        token="A system user's token, with whatsapp_business_messaging and whatsapp_business_management. The temporary one soon expires."
        secret="The Meta app's secret, which proves that messages come from Meta."
      />
    </>
  );
}

export function InstagramFields({ stored }: { stored: string[] }): ReactNode {
  return (
    <>
      <TextField name="account_id" label="Account ID" hint="If it is wrong, the test tells you the right one." code />
      <MetaFields
        stored={stored}
        token="A long-lived token that may manage messages. It is renewed for you."
        secret="The Instagram app's secret, which is not the Meta app's."
      />
    </>
  );
}

/** `token` and `secret` say where each is found. */
function MetaFields({ stored, token, secret }: { stored: string[]; token: string; secret: string }): ReactNode {
  return (
    <>
      <SecretField name="access_token" label="Access token" hint={token} stored={stored.includes("access_token")} />
      <SecretField name="app_secret" label="App secret" hint={secret} stored={stored.includes("app_secret")} />
      <SecretField
        name="verify_token"
        label="Verify token"
        hint="Any text that you choose. You give it to Meta with the webhook URL."
        stored={stored.includes("verify_token")}
        generate
      />
      <Disclosure summary="Advanced">
        <TextField
          name="api_url"
          label="Graph API address"
          hint="With its version. Blank is Meta's own."
          optional
          code
        />
      </Disclosure>
    </>
  );
}
