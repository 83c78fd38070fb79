import { type ReactNode, useState } from "react";
import type { CreatedInvitation } from "../../../../src/api/members.js";
import { api } from "../../api/client.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";
import { ShownOnce } from "../../kit/shown-once.js";
import { RoleField } from "./grant-fields.js";

export function InviteDialog({ onClose }: { onClose(): void }): ReactNode {
  const [created, setCreated] = useState<CreatedInvitation>();
  const form = useForm({
    initial: { email: "", role: "support" },
    submit: (body) => api<CreatedInvitation>("POST", "/invitations", { body }),
    onSaved: setCreated,
  });
  if (created) {
    return (
      <ShownOnce title="Pass this link on" label="Invitation link" value={created.url} onClose={onClose}>
        No mail is sent, so give it to {created.email} yourself. It works once, for seven days.
      </ShownOnce>
    );
  }
  return (
    <Dialog title="Invite a member" description="You get a link to send them." onClose={onClose}>
      <Form form={form}>
        <TextField name="email" label="Email" type="email" placeholder="name@example.com" />
        <RoleField />
        <FormActions submit="Create link" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
