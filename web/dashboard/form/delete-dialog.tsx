import type { ReactNode } from "react";
import { Dialog } from "../kit/dialog.js";
import { TextField } from "./fields.js";
import { Form, FormActions } from "./form.js";
import { useForm } from "./use-form.js";

interface DeleteDialogProps {
  /** What has to be typed. */
  name: string;
  /** Such as "tool". */
  kind: string;
  onDelete(): Promise<unknown>;
  onDeleted?(): void;
  onClose(): void;
  /** What will be lost. */
  children: ReactNode;
}

export function DeleteDialog({ name, kind, onDelete, onDeleted, onClose, children }: DeleteDialogProps): ReactNode {
  const form = useForm({
    initial: { typed: "" },
    guard: false,
    submit: onDelete,
    done: `Deleted ${name}`,
    onSaved() {
      onClose();
      onDeleted?.();
    },
  });
  return (
    <Dialog title={`Delete this ${kind}?`} onClose={onClose}>
      <Form form={form}>
        <p>{children}</p>
        <TextField
          name="typed"
          label={
            <>
              Type <code>{name}</code> to confirm
            </>
          }
          code
        />
        <FormActions submit={`Delete ${kind}`} danger disabled={form.values.typed.trim() !== name} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
