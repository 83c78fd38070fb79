import type { ReactNode } from "react";
import { Button } from "./button.js";
import { CopyField } from "./copy.js";
import { Dialog } from "./dialog.js";
import { Notice } from "./status.js";

interface ShownOnceProps {
  title: string;
  label: string;
  value: string;
  onClose(): void;
  /** What to do with it. */
  children: ReactNode;
}

/** A key, a secret or a link that the server will not give again. */
export function ShownOnce({ title, label, value, onClose, children }: ShownOnceProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <CopyField label={label} value={value} hint={children} />
      <Notice tone="warning">Copy it now. It is not shown again.</Notice>
      <div className="actions">
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
