import type { ReactNode } from "react";
import type { SourceDetail } from "../../../../src/api/knowledge.js";
import { api, path } from "../../api/client.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useSharedForm } from "../../form/use-shared-form.js";
import { useCan } from "../../session/me.js";

export function TextForm({ source, onClose }: { source?: SourceDetail; onClose(): void }): ReactNode {
  const canEdit = useCan("agent:update");
  const form = useSharedForm({
    view: source,
    address: source && path`/knowledge/${source.id}`,
    creates: true,
    valuesOf: (view) => ({ name: view?.name ?? "", text: view?.text ?? "", url: view?.url ?? undefined }),
    submit: (values, { stored, query }) =>
      stored
        ? api("PATCH", path`/knowledge/${stored.id}`, { body: { ...values, url: values.url ?? null }, query })
        : api("POST", "/knowledge", { body: { kind: "text", ...values } }),
    draft: `knowledge:${source?.id ?? "new"}`,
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
