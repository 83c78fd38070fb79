import { CircleAlert, CircleCheck, X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "./button.js";
import { createStore } from "./store.js";

interface Toast {
  text: string;
  tone: "success" | "danger";
}

const SHOWN_MS = { success: 4000, danger: 12_000 };
const toasts = createStore<Toast[]>([]);

function dismiss(shown: Toast): void {
  toasts.set(toasts.get().filter((other) => other !== shown));
}

export function toast(text: string, tone: Toast["tone"] = "success"): void {
  const shown = { text, tone };
  toasts.set([
    ...toasts
      .get()
      .filter((other) => other.text !== text)
      .slice(-2),
    shown,
  ]);
  setTimeout(dismiss, SHOWN_MS[tone], shown);
}

export function Toasts(): ReactNode {
  const shown = toasts.useValue();
  const region = useRef<HTMLDivElement>(null);
  // Entering the top layer again puts the toasts above a dialog that opened since.
  useEffect(() => {
    if (shown.length > 0) region.current?.hidePopover();
    region.current?.showPopover();
  }, [shown]);

  return (
    <div ref={region} popover="manual" className="toasts" aria-live="polite">
      {shown.map((each) => (
        <div key={each.text} className="toast" data-tone={each.tone}>
          {each.tone === "success" ? <CircleCheck /> : <CircleAlert />}
          <span>{each.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(each)} />
        </div>
      ))}
    </div>
  );
}
