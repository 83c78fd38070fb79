import type { ReactNode } from "react";
import type { SecretInput, SecretView } from "../../../../src/api/secrets.js";
import { api, path } from "../../api/client.js";
import { invalid } from "../../api/error.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { ListField } from "../../form/parsed-fields.js";
import { SecretField } from "../../form/secret-field.js";
import { useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";

interface SecretDialogProps {
  secret?: SecretView;
  taken: string[];
  onClose(): void;
}

export function SecretDialog({ secret, taken, onClose }: SecretDialogProps): ReactNode {
  const initial: SecretInput & { name: string } = { name: secret?.name ?? "", hosts: secret?.hosts ?? [] };
  const form = useForm({
    initial,
    submit({ name: typed, ...body }) {
      const name = typed.trim();
      if (!/\w/.test(name)) throw invalid([{ path: "name", message: "Give it a name, like SHOP_KEY." }]);
      // The same request changes a secret, so a name that is taken would replace that one's value.
      if (!secret && taken.includes(name))
        throw invalid([{ path: "name", message: `${name} exists already. Edit it, or choose another name.` }]);
      return api("PUT", path`/secrets/${name}`, { body });
    },
    done: "Secret saved",
    onSaved: onClose,
  });
  const usage = (
    <>
      Tools use it as <code>{`{{secret.${form.values.name.trim() || "NAME"}}}`}</code>.
    </>
  );
  return (
    <Dialog title={secret ? "Edit secret" : "New secret"} onClose={onClose}>
      <Form form={form}>
        <TextField name="name" label="Name" placeholder="SHOP_KEY" hint={usage} readOnly={!!secret} code />
        <SecretField name="value" label="Value" stored={!!secret} generate />
        <ListField
          name="hosts"
          label="Hosts that may receive it"
          placeholder="api.example.com"
          hint={`One per line. It is never sent anywhere else.${secret ? " To add a host, type the value again." : ""}`}
          rows={2}
          code
        />
        <FormActions submit="Save secret" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
