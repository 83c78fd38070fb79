import type { ReactNode } from "react";
import type { Member } from "../../../../src/api/members.js";
import { api, path } from "../../api/client.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";
import { RoleField, VisitorAssertField } from "./grant-fields.js";

export function RoleDialog({ member, onClose }: { member: Member; onClose(): void }): ReactNode {
  const form = useForm({
    // An owner has it by their role, and must not keep it unasked on stepping down.
    initial: { role: member.role, visitor_assert: member.visitor_assert && member.role !== "owner" },
    submit: (body) => api("PATCH", path`/members/${member.id}`, { body }),
    guard: false,
    done: "Role changed",
    onSaved: onClose,
  });
  return (
    <Dialog title="Change role" description={`${member.name}, ${member.email}`} onClose={onClose}>
      <Form form={form}>
        <RoleField />
        {form.values.role !== "owner" && <VisitorAssertField />}
        <FormActions submit="Save role" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
