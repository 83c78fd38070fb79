import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ApiKey } from "../../../../src/api/keys.js";
import { api, path } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { useAll } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Page } from "../../kit/page.js";
import { RowTitle } from "../../kit/row-title.js";
import { Empty } from "../../kit/status.js";
import { type Column, Table } from "../../kit/table.js";
import { GrantBadges } from "../members/grant-fields.js";
import { SuspendedNotice, Suspension } from "../members/suspended.js";
import { Addresses } from "./addresses.js";
import { KeyDialog } from "./key-dialog.js";

export default function Keys(): ReactNode {
  const keys = useAll<ApiKey>("/keys");
  const [adding, setAdding] = useState(false);
  const revoke = useConfirmed<ApiKey>(
    ({ name }) => ({ title: `Revoke ${name}?`, text: "Whatever uses it stops working at once.", action: "Revoke key" }),
    ({ id }) => api("DELETE", path`/keys/${id}`),
    "Key revoked",
  );

  const columns: Column<ApiKey>[] = [
    { header: "Key", cell: ({ name, hint }) => <RowTitle detail={`Ends in ${hint}`}>{name}</RowTitle> },
    {
      header: "Role",
      cell: (key) => (
        <div className="row">
          <GrantBadges {...key} />
          <Suspension list="keys" row={key} />
        </div>
      ),
    },
    { header: "Made by", secondary: true, cell: ({ created_by }) => created_by },
    { header: "Created", secondary: true, cell: ({ created_at }) => <Time at={created_at} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (key) => (
        <Button small aria-label={`Revoke ${key.name}`} onClick={() => revoke(key)}>
          Revoke
        </Button>
      ),
    },
  ];
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New key
    </Button>
  );
  const empty = (
    <Empty icon={KeyRound} title="No keys yet">
      A key lets a program do what you do here, or lets another AI agent call your tools.
    </Empty>
  );
  return (
    <Page title="API keys" description="For your own programs, the command line and MCP clients." actions={add}>
      <SuspendedNotice list="keys" />
      <Loaded query={keys}>
        {(rows) => <Table label="API keys" columns={columns} rows={rows} rowKey={({ id }) => id} empty={empty} />}
      </Loaded>
      <Addresses />
      {adding && <KeyDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
