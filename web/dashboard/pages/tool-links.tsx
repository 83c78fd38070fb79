import type { ReactNode } from "react";
import { Link } from "wouter";
import { path } from "../api/client.js";

const SHOWN = 3;

/** The tools that use something. They stay clickable inside a row that is. */
export function ToolLinks({ names }: { names: string[] }): ReactNode {
  if (names.length === 0) return <span className="muted">None</span>;
  return (
    <div className="row">
      {names.slice(0, SHOWN).map((name) => (
        <Link key={name} href={path`/tools/${name}`} style={{ position: "relative" }}>
          <code>{name}</code>
        </Link>
      ))}
      {names.length > SHOWN && <span className="hint">and {names.length - SHOWN} more</span>}
    </div>
  );
}
