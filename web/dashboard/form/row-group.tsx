import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../kit/button.js";
import { useFormScope } from "./context.js";

interface RowGroupProps {
  name: string;
  title: string;
  badge?: ReactNode;
  /** Further buttons. */
  actions?: ReactNode;
  /** Takes the place of removing the value at `name`. */
  onRemove?(): void;
  children: ReactNode;
}

/** The fields of one item of a list, such as `rules.2`, and the button that removes it. */
export function RowGroup({ name, title, badge, actions, onRemove, children }: RowGroupProps): ReactNode {
  const { form } = useFormScope();
  const remove = onRemove ?? ((): void => form.set(name, undefined));
  return (
    <fieldset className="row-group stack" aria-label={title}>
      <div className="row">
        <div className="row grow">
          <strong>{title}</strong>
          {badge}
        </div>
        {actions}
        <IconButton icon={Trash2} label={`Remove ${title.toLowerCase()}`} onClick={remove} />
      </div>
      {children}
    </fieldset>
  );
}
