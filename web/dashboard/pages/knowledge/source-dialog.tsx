import type { ReactNode } from "react";
import type { SourceDetail, SourceView } from "../../../../src/api/knowledge.js";
import { path } from "../../api/client.js";
import { useApi } from "../../api/queries.js";
import { Dialog } from "../../kit/dialog.js";
import { counted, Time } from "../../kit/format.js";
import { Loaded, Skeleton } from "../../kit/loaded.js";
import { Facts } from "../../kit/page.js";
import { RowTitle } from "../../kit/row-title.js";
import { Notice } from "../../kit/status.js";
import { Table, useSlice } from "../../kit/table.js";
import { AddressForm } from "./address-form.js";
import { keptPages, lacksVectors, SourceStatus } from "./source-status.js";
import { TextForm } from "./text-form.js";

interface SourceProps {
  source: SourceView;
  onClose(): void;
}

export function SourceDialog({ source, onClose }: SourceProps): ReactNode {
  const { kind, name, status, documents, passages, read_at } = source;
  const problems = useSlice(source.problems.map((problem, index) => ({ ...problem, index })));
  return (
    <Dialog title={name} size="side" onClose={onClose}>
      <Facts
        facts={{
          Status: <SourceStatus source={source} />,
          Pages: documents > 1 && documents.toLocaleString(),
          Passages: passages.toLocaleString(),
          "Last read": read_at && <Time at={read_at} exact />,
        }}
      />
      {status === "failed" && passages > 0 && <Notice>What was read before is still in use.</Notice>}
      {status === "ready" && keptPages(source) > 0 && (
        <Notice tone="warning">
          {counted(keptPages(source), "page")} could not be read. The assistant still uses the last good text.
        </Notice>
      )}
      {lacksVectors(source) && (
        <Notice tone="warning">
          The embedding model could not be reached, so this source is found by its words alone. It is tried again with
          the next question.
        </Notice>
      )}
      {problems.rows.length > 0 && (
        <Table
          label="Problems"
          columns={[
            { header: "Not read", cell: ({ document, reason }) => <RowTitle detail={reason}>{document}</RowTitle> },
            {
              header: "Result",
              cell: ({ kept, partial }) =>
                kept ? `Kept ${counted(kept, "page")}` : partial ? "Used in part" : "Left out",
            },
          ]}
          rowKey={({ index }) => index}
          empty={null}
          {...problems}
        />
      )}
      {kind === "url" && <AddressForm source={source} onClose={onClose} />}
      {kind === "text" && <StoredText source={source} onClose={onClose} />}
    </Dialog>
  );
}

function StoredText({ source, onClose }: SourceProps): ReactNode {
  const detail = useApi<SourceDetail>(path`/knowledge/${source.id}`);
  // The form reads its values once, so it must not begin with a copy from before the last save.
  if (!detail.isFetchedAfterMount) return <Skeleton />;
  return <Loaded query={detail}>{(stored) => <TextForm source={stored} onClose={onClose} />}</Loaded>;
}
