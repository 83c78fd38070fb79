import { AlignLeft, FileText, Globe } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SourceKind } from "../../../../src/api/knowledge.js";
import { whenFreeToLeave } from "../../form/unsaved.js";
import { Dialog } from "../../kit/dialog.js";
import { Tabs } from "../../kit/tabs.js";
import { AddressForm } from "./address-form.js";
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
