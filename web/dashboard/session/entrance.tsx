import type { ReactNode } from "react";
import { Logo } from "../kit/logo.js";
import { Panel } from "../kit/page.js";

interface EntranceProps {
  title: string;
  description?: ReactNode;
  footnote?: ReactNode;
  children: ReactNode;
}

/** The frame of the pages that come before signing in. */
export function Entrance({ title, description, footnote, children }: EntranceProps): ReactNode {
  return (
    <main className="entrance">
      <title>{title}</title>
      <header>
        <Logo />
        <h1>{title}</h1>
        {description && <p className="muted">{description}</p>}
      </header>
      <Panel>{children}</Panel>
      {footnote && <p className="hint">{footnote}</p>}
    </main>
  );
}
