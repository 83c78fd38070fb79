import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { InvitationPreview, SignedIn } from "../../../src/api/members.js";
import { api } from "../api/client.js";
import { TextField } from "../form/fields.js";
import { Form, FormActions } from "../form/form.js";
import { SecretField } from "../form/secret-field.js";
import { useForm } from "../form/use-form.js";
import { Loaded } from "../kit/loaded.js";
import { Entrance } from "./entrance.js";
import { openWorkspace } from "./me.js";

export function Join(): ReactNode {
  const token = location.hash.slice(1);
  const preview = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => api<InvitationPreview>("POST", "/join/preview", { body: { token }, anonymous: true }),
  });
  const form = useForm({
    initial: {},
    guard: false,
    submit: (values) => api<SignedIn>("POST", "/join", { body: { ...values, token }, anonymous: true }),
    onSaved: ({ workspace_id }) => openWorkspace(workspace_id),
  });
  const invited = preview.data;
  return (
    <Entrance
      title={`Join ${invited?.workspace_name ?? "a workspace"}`}
      description={invited && `${invited.email} is invited with the ${invited.role} role.`}
    >
      <Loaded query={preview}>
        {({ signed_in }) => (
          <Form form={form}>
            {!signed_in && (
              <>
                <TextField name="name" label="Your name" autoComplete="name" />
                <SecretField
                  name="password"
                  label="Password"
                  hint="A new one of at least 10 characters, or the one that you already use here."
                />
              </>
            )}
            <FormActions submit="Join" />
          </Form>
        )}
      </Loaded>
    </Entrance>
  );
}
