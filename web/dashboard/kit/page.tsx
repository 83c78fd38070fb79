import { ChevronLeft } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { Link } from "wouter";

interface PageProps {
  title: string;
  description?: ReactNode;
  /** Stands beside the title, as a status does. */
  badge?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
  /** `full` fills the window, and leaves scrolling to its panes. */
  width?: "narrow" | "wide" | "full";
  children: ReactNode;
}

export function Page({ title, description, badge, actions, back, width, children }: PageProps): ReactNode {
  return (
    <div className="page" data-width={width}>
      <title>{`${title} · Splicebox`}</title>
      <header className="page-header">
        <div>
          {back && (
            <Link href={back.href} className="page-back">
              <ChevronLeft />
              {back.label}
            </Link>
          )}
          <div className="row">
            <h1>{title}</h1>
            {badge}
          </div>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface PanelProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a list that reaches the edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, description, actions, flush, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={title ? id : undefined}>
      {title && (
        <header className="panel-header">
          <div>
            <h2 id={id}>{title}</h2>
            {description && <p className="muted">{description}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </header>
      )}
      <div className={flush ? "panel-flush" : "panel-body"}>{children}</div>
    </section>
  );
}

/** Labelled values. One that is missing is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([term, value]) =>
          (value || value === 0) && (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Disclosure({
  summary,
  open,
  children,
}: {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  const [startsOpen] = useState(open);
  return (
    <details className="disclosure" open={startsOpen}>
      <summary>{summary}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
