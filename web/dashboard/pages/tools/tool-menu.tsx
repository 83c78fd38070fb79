import { ChartLine, Copy, FlaskConical, History, Pause, Play, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { ToolView } from "../../../../src/api/tools.js";
import { api, path } from "../../api/client.js";
import { useAction } from "../../api/queries.js";
import { DeleteDialog } from "../../form/delete-dialog.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";
import { Menu } from "../../kit/menu.js";
import { useCan } from "../../session/me.js";
import { useCanAddTools } from "./plan-notice.js";

/** `onDeleted` is given on the tool's own page, which has the Test pane already. */
export function ToolMenu({ tool: { name, enabled }, onDeleted }: { tool: ToolView; onDeleted?(): void }): ReactNode {
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<"duplicate" | "delete">();
  const canEdit = useCan("agent:update");
  const canAdd = useCanAddTools();
  const address = path`/tools/${name}`;
  const close = (): void => setDialog(undefined);
  const switchTo = useAction(
    (enabled: boolean) => api("PATCH", address, { body: { enabled } }),
    (enabled) => `${enabled ? "Resumed" : "Paused"} ${name}`,
  );

  return (
    <>
      <Menu
        label={`Actions for ${name}`}
        items={[
          canEdit && !onDeleted && { label: "Test", icon: FlaskConical, onSelect: () => navigate(`${address}#test`) },
          canEdit && {
            label: enabled ? "Pause" : "Resume",
            icon: enabled ? Pause : Play,
            onSelect: () => switchTo.run(!enabled),
          },
          canAdd && { label: "Duplicate", icon: Copy, onSelect: () => setDialog("duplicate") },
          { label: "History", icon: History, onSelect: () => navigate(`${address}/history`) },
          { label: "Activity", icon: ChartLine, onSelect: () => navigate(path`/activity?tool=${name}`) },
          canEdit && {
            label: "Delete",
            icon: Trash2,
            danger: true,
            divided: true,
            onSelect: () => setDialog("delete"),
          },
        ]}
      />
      {dialog === "duplicate" && <Duplicate original={name} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          kind="tool"
          name={name}
          onDelete={() => api("DELETE", address)}
          onDeleted={onDeleted}
          onClose={close}
        >
          The assistant stops using it at once, and its history and credentials go with it. To keep them, pause it
          instead.
        </DeleteDialog>
      )}
    </>
  );
}

function Duplicate({ original, onClose }: { original: string; onClose(): void }): ReactNode {
  const [, navigate] = useLocation();
  const form = useForm({
    initial: { name: `${original.slice(0, 44)}_copy` },
    guard: false,
    submit: (body) => api<ToolView>("POST", path`/tools/${original}/duplicate`, { body }),
    done: "Made a paused copy",
    onSaved({ name }) {
      onClose();
      navigate(path`/tools/${name}`);
    },
  });
  return (
    <Dialog
      title="Duplicate this tool"
      description="The copy keeps the credentials, and starts paused."
      onClose={onClose}
    >
      <Form form={form}>
        <TextField name="name" label="Name of the copy" code />
        <FormActions submit="Duplicate" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
