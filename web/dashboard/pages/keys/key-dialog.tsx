import { type ReactNode, useState } from "react";
import type { CreatedKey } from "../../../../src/api/keys.js";
import type { Role } from "../../../../src/api/roles.js";
import { api } from "../../api/client.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";
import { ShownOnce } from "../../kit/shown-once.js";
import { useCan, useMe } from "../../session/me.js";
import { RoleField, VisitorAssertField } from "../members/grant-fields.js";

export function KeyDialog({ onClose }: { onClose(): void }): ReactNode {
  const { role } = useMe();
  const canAssert = useCan("visitor:assert");
  const [created, setCreated] = useState<CreatedKey>();
  const form = useForm({
    initial: { name: "", role: (role === "owner" ? "editor" : role) as Role },
    submit: (body) => api<CreatedKey>("POST", "/keys", { body }),
    onSaved: setCreated,
  });
  if (created) {
    return (
      <ShownOnce title={`${created.name} is ready`} label="API key" value={created.key} onClose={onClose}>
        Keep it on a server, never in a web page or an app.
      </ShownOnce>
    );
  }
  return (
    <Dialog title="New API key" onClose={onClose}>
      <Form form={form}>
        <TextField name="name" label="Name" placeholder="Order service" hint="What will use it." />
        <RoleField />
        {canAssert && form.values.role !== "owner" && <VisitorAssertField />}
        <FormActions submit="Create key" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
