import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface RowTitleProps {
  icon?: LucideIcon;
  /** A second, quieter line. */
  detail?: ReactNode;
  /** Makes the whole row open something. */
  onOpen?(): void;
  children: ReactNode;
}

/** The first cell of a table's row. */
export function RowTitle({ icon: Icon, detail, onOpen, children }: RowTitleProps): ReactNode {
  return (
    <div className="row-title">
      {Icon && <Icon />}
      <div>
        {onOpen ? (
          <button type="button" className="row-link" onClick={onOpen}>
            {children}
          </button>
        ) : (
          <strong>{children}</strong>
        )}
        {detail && <p className="hint">{detail}</p>}
      </div>
    </div>
  );
}
