import type { ReactNode } from "react";
import type { Invitation } from "../../../../src/api/members.js";
import { api, path } from "../../api/client.js";
import { useAction, useAll } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Panel } from "../../kit/page.js";
import { RowTitle } from "../../kit/row-title.js";
import { type Column, Table } from "../../kit/table.js";
import { GrantBadges } from "./grant-fields.js";

export function Invitations(): ReactNode {
  const invitations = useAll<Invitation>("/invitations");
  const withdraw = useAction<string>((id) => api("DELETE", path`/invitations/${id}`), "Invitation withdrawn");
  const columns: Column<Invitation>[] = [
    {
      header: "Address",
      cell: ({ email, invited_by }) => <RowTitle detail={`Invited by ${invited_by}`}>{email}</RowTitle>,
    },
    { header: "Role", secondary: true, cell: ({ role }) => <GrantBadges role={role} visitor_assert={false} /> },
    { header: "Expires", secondary: true, cell: ({ expires_at }) => <Time at={expires_at} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: ({ id, email }) => (
        <Button small aria-label={`Withdraw the invitation of ${email}`} onClick={() => withdraw.run(id)}>
          Withdraw
        </Button>
      ),
    },
  ];
  return (
    <Loaded query={invitations}>
      {(rows) =>
        rows.length > 0 && (
          <Panel title="Invited" description="If a link was lost, invite the address again to replace it." flush>
            <Table label="Invitations" columns={columns} rows={rows} rowKey={({ id }) => id} empty={null} />
          </Panel>
        )
      }
    </Loaded>
  );
}
