import type { ReactNode } from "react";
import { api } from "../../api/client.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { SecretField } from "../../form/secret-field.js";
import { useForm } from "../../form/use-form.js";
import { Panel } from "../../kit/page.js";
import { useMe } from "../../session/me.js";

export function Account(): ReactNode {
  const { name, email } = useMe();
  const profile = useForm({ initial: { name }, submit: (body) => api("PATCH", "/me", { body }), done: "Name saved" });
  const password = useForm({
    initial: { current_password: "", password: "" },
    submit: (body) => api("PUT", "/me/password", { body }),
    guard: false,
    done: "Password changed",
  });
  return (
    <>
      <Panel title="Profile" description={`You sign in as ${email}.`}>
        <Form form={profile}>
          <TextField name="name" label="Your name" autoComplete="name" />
          <FormActions submit="Save name" />
        </Form>
      </Panel>
      <Panel title="Password" description="Changing it signs you out on your other devices.">
        <Form form={password}>
          {/* Tells a password manager which of its entries to update. */}
          <input hidden readOnly autoComplete="username" value={email ?? ""} />
          <div className="columns">
            <SecretField name="current_password" label="Current password" autoComplete="current-password" />
            <SecretField name="password" label="New password" hint="At least 10 characters." />
          </div>
          <FormActions submit="Change password" />
        </Form>
      </Panel>
    </>
  );
}
