import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { IconButton } from "./button.js";
import { confirmDiscard } from "./confirm.js";

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** `side` slides in from the edge, for the details of a row. */
  size?: "wide" | "side";
  /** Without it, the dialog cannot be dismissed. */
  onClose?(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. Dismissing it asks first when a form inside has unsaved input. */
export function Dialog({ title, description, size, onClose, children }: DialogProps): ReactNode {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input:not([readonly]), textarea, select")?.focus();
    return () => dialog?.close();
  }, []);

  async function dismiss(): Promise<void> {
    const unsaved = ref.current?.querySelector<HTMLFormElement>("form[data-unsaved]");
    if (!onClose || (unsaved && !(await confirmDiscard()))) return;
    // Or its draft would bring back what was discarded.
    unsaved?.reset();
    onClose();
  }

  return (
    <dialog
      ref={ref}
      className="dialog"
      data-size={size}
      aria-labelledby={id}
      // The browser's own handling of Escape cannot be refused twice in a row.
      onKeyDown={(event) => {
        if (event.key !== "Escape" || event.defaultPrevented) return;
        event.preventDefault();
        void dismiss();
      }}
      onClose={({ target }) => {
        if (target !== ref.current || ref.current.open) return;
        ref.current.showModal();
        void dismiss();
      }}
    >
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {onClose && <IconButton icon={X} label="Close" onClick={dismiss} />}
      </header>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
