import { LockKeyhole, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SecretView } from "../../../../src/api/secrets.js";
import { api, path } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { useAll } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Menu } from "../../kit/menu.js";
import { Page } from "../../kit/page.js";
import { RowTitle } from "../../kit/row-title.js";
import { Empty } from "../../kit/status.js";
import { type Column, Table } from "../../kit/table.js";
import { useCan } from "../../session/me.js";
import { ToolLinks } from "../tool-links.js";
import { SecretDialog } from "./secret-dialog.js";

export default function Secrets(): ReactNode {
  const canEdit = useCan("agent:update");
  const secrets = useAll<SecretView>("/secrets");
  const [editing, setEditing] = useState<{ secret?: SecretView }>();
  const remove = useConfirmed<string>(
    (name) => ({ title: `Delete ${name}?`, text: "Its value cannot be brought back.", action: "Delete secret" }),
    (name) => api("DELETE", path`/secrets/${name}`),
    "Secret deleted",
  );

  const columns: Column<SecretView>[] = [
    {
      header: "Secret",
      cell: (secret) => (
        <RowTitle
          detail={`Sent only to ${secret.hosts.join(", ")}`}
          onOpen={canEdit ? () => setEditing({ secret }) : undefined}
        >
          {secret.name}
        </RowTitle>
      ),
    },
    { header: "Used by", secondary: true, cell: ({ tools }) => <ToolLinks names={tools} /> },
    { header: "Changed", secondary: true, cell: ({ updated_at }) => <Time at={updated_at} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (secret) =>
        canEdit && (
          <Menu
            label={`Actions for ${secret.name}`}
            items={[
              { label: "Edit", icon: Pencil, onSelect: () => setEditing({ secret }) },
              { label: "Delete", icon: Trash2, danger: true, onSelect: () => remove(secret.name) },
            ]}
          />
        ),
    },
  ];
  const add = canEdit && (
    <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
      New secret
    </Button>
  );
  const empty = (
    <Empty icon={LockKeyhole} title="No shared secrets yet">
      Store an API key once and write <code>{"{{secret.NAME}}"}</code> in any tool. When the key changes, you replace it
      in one place.
    </Empty>
  );
  return (
    <Page title="Secrets" description="Credentials that tools share. Nobody can read one back." actions={add}>
      <Loaded query={secrets}>
        {(rows) => (
          <>
            <Table label="Secrets" columns={columns} rows={rows} rowKey={({ name }) => name} empty={empty} />
            {editing && <SecretDialog {...editing} onClose={() => setEditing(undefined)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
