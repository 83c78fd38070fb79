import { Pencil, RefreshCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SourceView } from "../../../../src/api/knowledge.js";
import { api, path } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { useAction } from "../../api/queries.js";
import { counted, Time } from "../../kit/format.js";
import { Menu } from "../../kit/menu.js";
import { RowTitle } from "../../kit/row-title.js";
import type { Paging } from "../../kit/table.js";
import { type Column, Table } from "../../kit/table.js";
import { useCan } from "../../session/me.js";
import { KINDS } from "./add-source.js";
import { SourceDialog } from "./source-dialog.js";
import { SourceStatus } from "./source-status.js";

interface SourceTableProps {
  sources: SourceView[];
  paging: Paging;
  empty: ReactNode;
}

function summary({ kind, status, problems, documents }: SourceView): string {
  if (status === "failed" && problems[0]) return problems[0].reason;
  return documents > 1 ? `Site of ${counted(documents, "page")}` : KINDS[kind].noun;
}

export function SourceTable({ sources, paging, empty }: SourceTableProps): ReactNode {
  const canEdit = useCan("agent:update");
  const [opened, setOpened] = useState<SourceView>();
  // One that a colleague deletes stays open, with what was typed in it.
  const open = sources.find(({ id }) => id === opened?.id) ?? opened;
  const readAgain = useAction<string>((id) => api("POST", path`/knowledge/${id}/read`));
  const remove = useConfirmed<SourceView>(
    ({ name }) => ({
      title: "Delete this source?",
      text: `The assistant stops answering from ${name}.`,
      action: "Delete source",
    }),
    ({ id }) => api("DELETE", path`/knowledge/${id}`),
    "Source deleted",
  );

  const columns: Column<SourceView>[] = [
    {
      header: "Source",
      cell: (source) => (
        <RowTitle icon={KINDS[source.kind].icon} detail={summary(source)} onOpen={() => setOpened(source)}>
          {source.name}
        </RowTitle>
      ),
    },
    { header: "Status", cell: (source) => <SourceStatus source={source} /> },
    { header: "Passages", kind: "number", secondary: true, cell: ({ passages }) => passages.toLocaleString() },
    {
      header: "Last read",
      secondary: true,
      cell: ({ read_at }) => (read_at ? <Time at={read_at} /> : <span className="muted">Never</span>),
    },
    {
      header: "Actions",
      kind: "actions",
      cell: (source) =>
        canEdit && (
          <Menu
            label={`Actions for ${source.name}`}
            items={[
              source.kind === "text"
                ? { label: "Edit", icon: Pencil, onSelect: () => setOpened(source) }
                : { label: "Read again", icon: RefreshCw, onSelect: () => readAgain.run(source.id) },
              { label: "Delete", icon: Trash2, danger: true, onSelect: () => remove(source) },
            ]}
          />
        ),
    },
  ];
  return (
    <>
      <Table label="Sources" columns={columns} rows={sources} rowKey={({ id }) => id} empty={empty} paging={paging} />
      {open && <SourceDialog source={open} onClose={() => setOpened(undefined)} />}
    </>
  );
}
