import "./tools.css";
import type { ReactNode } from "react";

export function Endpoint({ method = "GET", url }: { method?: string; url: string }): ReactNode {
  return (
    <code className="endpoint truncate" title={url}>
      <b>{method}</b> {url.replace(/^https:\/\//, "")}
    </code>
  );
}
