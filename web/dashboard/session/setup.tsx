import type { ReactNode } from "react";
import { Redirect } from "wouter";
import type { SignedIn } from "../../../src/api/members.js";
import { api } from "../api/client.js";
import { useApi } from "../api/queries.js";
import { TextField } from "../form/fields.js";
import { Form, FormActions } from "../form/form.js";
import { SecretField } from "../form/secret-field.js";
import { useForm } from "../form/use-form.js";
import { Entrance } from "./entrance.js";
import { openWorkspace } from "./me.js";

export function Setup(): ReactNode {
  const setup = useApi<{ needed: boolean }>("/setup");
  const form = useForm({
    initial: { name: "", email: "" },
    guard: false,
    submit: (values) =>
      api<SignedIn>("POST", "/setup", { body: { ...values, token: location.hash.slice(1) }, anonymous: true }),
    onSaved: ({ workspace_id }) => openWorkspace(workspace_id),
  });
  if (!location.hash || (setup.data?.needed === false && !form.values.email)) return <Redirect to="/" replace />;
  return (
    <Entrance title="Create your account" description="You will own this server's first workspace.">
      <Form form={form}>
        <TextField name="name" label="Your name" autoComplete="name" />
        <TextField name="email" label="Email" type="email" autoComplete="username" />
        <SecretField name="password" label="Password" placeholder="At least 10 characters" />
        <TextField name="workspace_name" label="Business name" autoComplete="organization" optional />
        <FormActions submit="Create account" />
      </Form>
    </Entrance>
  );
}
