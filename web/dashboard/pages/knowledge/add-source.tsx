import { AlignLeft, FileText, Globe } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SourceKind } from "../../../../src/api/knowledge.js";
import { api } from "../../api/client.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { whenFreeToLeave } from "../../form/unsaved.js";
import { useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";
import { Tabs } from "../../kit/tabs.js";
import { TextForm } from "./text-form.js";
import { Upload } from "./upload.js";

export const KINDS = {
  url: { label: "Website", noun: "Web address", icon: Globe },
  file: { label: "Files", noun: "File", icon: FileText },
  text: { label: "Write", noun: "Text", icon: AlignLeft },
};

const TABS = { url: KINDS.url.label, file: KINDS.file.label, text: KINDS.text.label };

export function AddSource({ first, onClose }: { first: SourceKind; onClose(): void }): ReactNode {
  const [kind, setKind] = useState(first);
  return (
    <Dialog title="Add knowledge" size="wide" onClose={onClose}>
      <Tabs label="Kind of source" tabs={TABS} value={kind} onChange={(next) => whenFreeToLeave(() => setKind(next))}>
        {kind === "url" && <AddressForm onClose={onClose} />}
        {kind === "file" && <Upload onClose={onClose} />}
        {kind === "text" && <TextForm onClose={onClose} />}
      </Tabs>
    </Dialog>
  );
}

function AddressForm({ onClose }: { onClose(): void }): ReactNode {
  const form = useForm({
    initial: { kind: "url", url: "" },
    submit: (body) => api("POST", "/knowledge", { body }),
    guard: false,
    onSaved: onClose,
  });
  return (
    <Form form={form}>
      <TextField
        name="url"
        label="Address of a page, a PDF or a sitemap"
        type="url"
        placeholder="https://help.example.com/sitemap.xml"
        hint="A sitemap adds every page that it lists. Most sites have one at /sitemap.xml. Pages must be public."
      />
      <FormActions submit="Add address" onCancel={onClose} />
    </Form>
  );
}
