import type { ReactNode } from "react";
import { CheckField, TextField } from "../../form/fields.js";
import { SecretField } from "../../form/secret-field.js";
import { Disclosure } from "../../kit/page.js";

export function VoiceFields({ stored }: { stored: string[] }): ReactNode {
  return (
    <>
      <TextField
        name="account_sid"
        label="Account SID"
        placeholder="AC…"
        hint="Of the Twilio account that owns the number. ConversationRelay must be turned on for it."
        code
      />
      <SecretField
        name="auth_token"
        label="Auth token"
        hint="The account's own, not an API key."
        stored={stored.includes("auth_token")}
      />
      <TextField
        name="greeting"
        label="Greeting"
        hint="Left blank, it says that this is an automated assistant."
        optional
      />
      <div className="columns">
        <TextField
          name="language"
          label="Language"
          placeholder="en-US"
          hint="What calls are heard and spoken in."
          optional
          code
        />
        <TextField
          name="transfer_number"
          label="Transfer to"
          type="tel"
          placeholder="+14155550100"
          hint="Rings when a caller asks for a person."
          optional
        />
      </div>
      <Disclosure summary="Advanced">
        <CheckField name="any_language" label="Follow the caller's language" hint="From after the greeting." />
        <CheckField
          name="trust_attestation"
          label="Trust numbers that the carrier vouches for"
          hint="A caller's number then counts as verified when it has attestation A."
        />
        <div className="columns">
          <TextField name="voice" label="Voice ID" placeholder="Twilio's default" optional code />
          <TextField name="api_url" label="Twilio API address" placeholder="Twilio's own" optional code />
        </div>
      </Disclosure>
    </>
  );
}
