import type { ReactNode } from "react";
import type { SourceDetail } from "../../../../src/protocol/api/knowledge.js";
import { api, path } from "../../api/client.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { useCan } from "../../session/me.js";

export function TextForm({ stored, onClose }: { stored?: SourceDetail; onClose(): void }): ReactNode {
  const canEdit = useCan("agent:update");
  const form = useForm({
    initial: { name: stored?.name ?? "", text: stored?.text ?? "", url: stored?.url ?? undefined },
    submit: (values) =>
      stored
        ? api("PATCH", path`/knowledge/${stored.id}`, { body: { ...values, url: values.url ?? null } })
        : api("POST", "/knowledge", { body: { kind: "text", ...values } }),
    draft: `knowledge:${stored?.id ?? "new"}`,
    done: "Text saved",
    onSaved: onClose,
  });
  return (
    <Form form={form} readOnly={!canEdit}>
      <TextField name="name" label="Title" placeholder="Returns and refunds" />
      <TextField
        name="text"
        label="Text"
        rows={9}
        hint="Plain text or Markdown. One subject under each heading gives the best answers."
      />
      <TextField name="url" label="Link" type="url" hint="Where an answer's citation leads." optional />
      {canEdit && <FormActions submit="Save text" onCancel={onClose} />}
    </Form>
  );
}
