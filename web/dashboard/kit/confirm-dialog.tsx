import type { ReactNode } from "react";
import { Button } from "./button.js";
import { openQuestion } from "./confirm.js";
import { Dialog } from "./dialog.js";

export function ConfirmDialog(): ReactNode {
  const question = openQuestion.useValue();
  if (!question) return null;
  const { title, text, action, cancel = "Cancel", danger, answer } = question;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p>{text}</p>
      <div className="actions">
        <Button onClick={() => answer(false)}>{cancel}</Button>
        <Button variant={danger ? "danger" : "primary"} onClick={() => answer(true)}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
