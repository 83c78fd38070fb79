import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../kit/button.js";
import { useFormScope } from "./context.js";

/** The fields of one item of a list, such as `rules.2`, and the button that removes it. */
export function RowGroup({ name, title, children }: { name: string; title: string; children: ReactNode }): ReactNode {
  const { form } = useFormScope();
  return (
    <fieldset className="row-group stack" aria-label={title}>
      <div className="row">
        <strong className="grow">{title}</strong>
        <IconButton icon={Trash2} label={`Remove ${title.toLowerCase()}`} onClick={() => form.set(name, undefined)} />
      </div>
      {children}
    </fieldset>
  );
}
