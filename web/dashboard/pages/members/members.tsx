import { Pencil, UserMinus, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Member } from "../../../../src/api/members.js";
import { api, path } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { useAll } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Menu } from "../../kit/menu.js";
import { Page } from "../../kit/page.js";
import { RowTitle } from "../../kit/row-title.js";
import { type Column, Table } from "../../kit/table.js";
import { useCan, useMe } from "../../session/me.js";
import { GrantBadges } from "./grant-fields.js";
import { Invitations } from "./invitations.js";
import { InviteDialog } from "./invite-dialog.js";
import { RoleDialog } from "./role-dialog.js";
import { SuspendedNotice, Suspension } from "./suspended.js";

export default function Members(): ReactNode {
  const me = useMe();
  const canManage = useCan("workspace:manage");
  const members = useAll<Member>("/members");
  const [inviting, setInviting] = useState(false);
  const [editing, setEditing] = useState<Member>();
  const remove = useConfirmed<Member>(
    ({ name }) => ({
      title: `Remove ${name}?`,
      text: `They lose access to ${me.workspace.name} at once, and their API keys are revoked.`,
      action: "Remove member",
    }),
    ({ id }) => api("DELETE", path`/members/${id}`),
    "Member removed",
  );

  const columns: Column<Member>[] = [
    {
      header: "Member",
      cell: ({ id, name, email }) => (
        <RowTitle detail={email}>
          {name} {id === me.id && <span className="hint">(you)</span>}
        </RowTitle>
      ),
    },
    {
      header: "Role",
      cell: (member) => (
        <div className="row">
          <GrantBadges {...member} />
          <Suspension list="members" row={member} />
        </div>
      ),
    },
    { header: "Joined", secondary: true, cell: ({ created_at }) => <Time at={created_at} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (member) =>
        canManage && (
          <Menu
            label={`Actions for ${member.name}`}
            items={[
              { label: "Change role", icon: Pencil, onSelect: () => setEditing(member) },
              member.id !== me.id && { label: "Remove", icon: UserMinus, danger: true, onSelect: () => remove(member) },
            ]}
          />
        ),
    },
  ];
  const invite = canManage && (
    <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
      Invite
    </Button>
  );
  return (
    <Page title="Members" description={`The people who work in ${me.workspace.name}.`} actions={invite}>
      <SuspendedNotice list="members" />
      <Loaded query={members}>
        {(rows) => <Table label="Members" columns={columns} rows={rows} rowKey={({ id }) => id} empty={null} />}
      </Loaded>
      {canManage && <Invitations />}
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
      {editing && <RoleDialog member={editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
