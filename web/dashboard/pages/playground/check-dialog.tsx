import type { ReactNode } from "react";
import type { CheckFile } from "../../../../src/api/messages.js";
import { api, path } from "../../api/client.js";
import { useApi } from "../../api/queries.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { CodeBlock } from "../../kit/copy.js";
import { Dialog } from "../../kit/dialog.js";
import { download } from "../../kit/download.js";
import { useSettled } from "../../kit/filters.js";
import { Loaded } from "../../kit/loaded.js";

export function CheckDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const at = path`/conversations/${id}/check`;
  const form = useForm({
    initial: { name: "" },
    guard: false,
    async submit({ name }) {
      const { file, text } = await api<CheckFile>("GET", at, { query: { name: name.trim() } });
      download(file, text);
    },
    onSaved: onClose,
  });
  const preview = useApi<CheckFile>(at, { query: { name: useSettled(form.values.name.trim()) }, keepLast: true });

  return (
    <Dialog title="Save as a check" size="wide" onClose={onClose}>
      <Form form={form}>
        <p className="muted">
          Put this file in your project's <code>checks/</code> folder, and <code>splicebox check</code> will tell you
          when the conversation stops going this way. It holds the real results, so read it before you commit it.
        </p>
        <TextField name="name" label="Name" placeholder="The first message" />
        <Loaded query={preview}>{({ text }) => <CodeBlock label="The check" code={text} />}</Loaded>
        <FormActions submit="Download" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
