import type { ReactNode } from "react";
import { invalid } from "../../api/error.js";
import { RadioField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { JsonField } from "../../form/parsed-fields.js";
import { useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";
import { Disclosure } from "../../kit/page.js";
import { Notice } from "../../kit/status.js";
import { useCan } from "../../session/me.js";
import type { Setup } from "./setup.js";

const KINDS = { anonymous: "Anonymous", verified: "Verified", unverified: "Named, not verified" };

interface VisitorDialogProps {
  setup: Setup;
  onChange(setup: Setup): void;
  onClose(): void;
}

export function VisitorDialog({ setup: { start, setting }, onChange, onClose }: VisitorDialogProps): ReactNode {
  const mayAssert = useCan("visitor:assert");
  const known = start.visitor?.verified ? "verified" : "unverified";
  const form = useForm({
    initial: { kind: start.visitor ? known : "anonymous", visitor: start.visitor, setting },
    async submit({ kind, visitor, setting }) {
      const named = kind !== "anonymous";
      if (named && !(visitor?.email ?? visitor?.phone ?? visitor?.id))
        throw invalid([{ path: "visitor.email", message: "Give an email address, a phone number or a user id." }]);
      onChange({
        start: { ...start, visitor: named ? { ...visitor, verified: kind === "verified" } : undefined },
        setting,
      });
    },
    onSaved: onClose,
  });

  return (
    <Dialog title="Chat as" description="Another visitor starts a new conversation." onClose={onClose}>
      <Form form={form}>
        {mayAssert ? (
          <RadioField name="kind" label="Visitor" options={KINDS} />
        ) : (
          <Notice>
            An owner can let you act as any visitor, in Members. Until then, the Test channel verifies you as yourself.
          </Notice>
        )}
        {form.values.kind !== "anonymous" && (
          <>
            <div className="columns">
              <TextField name="visitor.email" label="Email" type="email" optional />
              <TextField name="visitor.name" label="Name" optional />
              <TextField name="visitor.phone" label="Phone" type="tel" optional />
              <TextField name="visitor.id" label="User id" optional />
            </div>
            <p className="hint">
              Tools read this person's real data, and the change log records that you acted as them.
            </p>
          </>
        )}
        <Disclosure summary="Claims, page values and language">
          {form.values.kind !== "anonymous" && (
            <JsonField name="visitor.claims" label="Claims" rows={2} placeholder='{ "plan": "pro" }' optional />
          )}
          <JsonField name="setting.page" label="Page values" hint="For {{page.KEY}}." rows={2} optional />
          <TextField
            name="setting.user_token"
            label="User token"
            hint="For {{user}}. A reload forgets it."
            type="password"
            optional
          />
          <TextField name="setting.language" label="Language" placeholder="de-AT" optional />
        </Disclosure>
        <FormActions submit="Use this visitor" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
