import type { ReactNode } from "react";
import type { WorkspaceView } from "../../../src/api/workspace.js";
import { api } from "../api/client.js";
import { TextField } from "../form/fields.js";
import { Form, FormActions } from "../form/form.js";
import { useForm } from "../form/use-form.js";
import { Dialog } from "../kit/dialog.js";
import { openWorkspace } from "../session/me.js";

export function NewWorkspace({ onClose }: { onClose(): void }): ReactNode {
  const form = useForm({
    initial: { name: "" },
    guard: false,
    submit: (body) => api<WorkspaceView>("POST", "/workspaces", { body }),
    onSaved: ({ id }) => openWorkspace(id),
  });
  return (
    <Dialog
      title="New workspace"
      description="It has its own tools, knowledge, conversations and members."
      onClose={onClose}
    >
      <Form form={form}>
        <TextField name="name" label="Name" />
        <FormActions submit="Create workspace" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
