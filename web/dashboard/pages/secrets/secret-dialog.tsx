import type { ReactNode } from "react";
import type { SecretInput, SecretView } from "../../../../src/api/secrets.js";
import { api, path } from "../../api/client.js";
import { ApiError } from "../../api/error.js";
import { refresh } from "../../api/queries.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { ListField } from "../../form/parsed-fields.js";
import { SecretField } from "../../form/secret-field.js";
import { useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";
import { useConfirmHosts } from "../../session/editor-hosts.js";
import { useCan } from "../../session/me.js";

interface SecretDialogProps {
  secret?: SecretView;
  onClose(): void;
}

export function SecretDialog({ secret, onClose }: SecretDialogProps): ReactNode {
  const initial: SecretInput & { name: string } = { name: secret?.name ?? "", hosts: secret?.hosts ?? [] };
  const confirmHosts = useConfirmHosts();
  const form = useForm({
    initial,
    async submit({ name, ...body }) {
      if (!secret) return api("POST", "/secrets", { body: { ...body, name: name.trim() } });
      if (body.value) await confirmHosts(secret.editor_hosts, body.hosts?.map((host) => host.toLowerCase()) ?? []);
      try {
        return await api("PUT", path`/secrets/${name}`, { body, query: { seen: secret.updated_at } });
      } catch (error) {
        if (!(error instanceof ApiError) || error.code !== "stale_revision") throw error;
        await refresh("/secrets");
        throw new Error("Somebody changed or deleted this secret meanwhile. Close this, and check the list.");
      }
    },
    done: "Secret saved",
    onSaved: onClose,
  });
  const isOwner = useCan("workspace:manage");
  const mayAdd = isOwner || secret?.editor_hosts?.length === secret?.hosts.length;
  const addingHost = mayAdd ? "To add a host, type the value again." : "Only an owner can add a host.";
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
          hint={`One per line. It is never sent anywhere else.${secret ? ` ${addingHost}` : ""}`}
          rows={2}
          code
        />
        <FormActions submit="Save secret" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
