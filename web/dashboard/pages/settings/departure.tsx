import { type ReactNode, useState } from "react";
import { api } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { DeleteDialog } from "../../form/delete-dialog.js";
import { Button } from "../../kit/button.js";
import { Panel } from "../../kit/page.js";
import { openWorkspace, useCan, useMe } from "../../session/me.js";

export function Departure(): ReactNode {
  const { workspace, workspaces } = useMe();
  const { name } = workspace;
  const canManage = useCan("workspace:manage");
  const [deleting, setDeleting] = useState(false);
  const lastOne = workspaces.length === 1 ? " This is your only workspace, so your account is deleted too." : "";
  const leave = useConfirmed(
    () => ({
      title: `Leave ${name}?`,
      text: `Your API keys are revoked, and you need a new invitation to come back.${lastOne}`,
      action: "Leave workspace",
    }),
    () => api("DELETE", "/me").then(() => openWorkspace()),
  );
  return (
    <Panel title={canManage ? "Leave or delete" : "Leave"}>
      <div className="settings-line">
        <p className="grow muted">Give up your own access. Everything else stays.</p>
        <Button onClick={() => leave()}>Leave workspace</Button>
      </div>
      {canManage && (
        <div className="settings-line">
          <p className="grow muted">Delete its tools, knowledge and conversations, for everyone.</p>
          <Button variant="danger" onClick={() => setDeleting(true)}>
            Delete workspace
          </Button>
        </div>
      )}
      {deleting && (
        <DeleteDialog
          kind="workspace"
          name={name}
          onDelete={() => api("DELETE", "/workspace", { query: { name } })}
          onDeleted={() => openWorkspace()}
          onClose={() => setDeleting(false)}
        >
          Its tools, secrets, knowledge and conversations are deleted for good, and its widget stops working.{lastOne}
        </DeleteDialog>
      )}
    </Panel>
  );
}
