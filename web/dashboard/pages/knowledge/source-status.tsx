import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import type { SourceView } from "../../../../src/api/knowledge.js";
import { counted } from "../../kit/format.js";
import { Badge } from "../../kit/status.js";

export function isBeingRead({ status }: SourceView): boolean {
  return status === "queued" || status === "reading" || status === "embedding";
}

export function lacksVectors({ status, embedded, passages }: SourceView): boolean {
  return status === "ready" && embedded !== null && embedded < passages;
}

/** How many pages could not be read again, and keep their last good text. */
export function keptPages({ problems }: SourceView): number {
  return problems.reduce((sum, { kept = 0 }) => sum + kept, 0);
}

export function SourceStatus({ source }: { source: SourceView }): ReactNode {
  const { name, status, progress, problems } = source;
  if (status === "failed") return <Badge tone="danger">Failed</Badge>;
  if (status === "queued") return <Badge>Waiting</Badge>;
  if (status === "ready") {
    return (
      <div className="row">
        <Badge tone="success">Ready</Badge>
        {lacksVectors(source) && <Badge tone="warning">Words only</Badge>}
        {problems.length > 0 && <Badge tone="warning">{counted(problems.length, "problem")}</Badge>}
        {keptPages(source) > 0 && <Badge>Older text for {counted(keptPages(source), "page")}</Badge>}
      </div>
    );
  }
  const work = status === "embedding" ? "Indexing" : "Reading";
  return (
    <div className="knowledge-progress">
      <Badge tone="accent">
        <LoaderCircle className="spin" />
        {work}
        {progress.total > 1 && ` ${progress.done.toLocaleString()} of ${progress.total.toLocaleString()}`}
      </Badge>
      {progress.total > 1 && <progress aria-label={`${work} ${name}`} value={progress.done} max={progress.total} />}
    </div>
  );
}
