import { PanelsTopLeft, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ScreenView } from "../../../../src/api/screens.js";
import { api, path } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { useAll } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { counted } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Menu } from "../../kit/menu.js";
import { Page } from "../../kit/page.js";
import { RowTitle } from "../../kit/row-title.js";
import { Badge, Empty } from "../../kit/status.js";
import { type Column, Table, useSlice } from "../../kit/table.js";
import { useCan } from "../../session/me.js";
import { ToolLinks } from "../tool-links.js";
import { ScreenDialog } from "./screen-dialog.js";

export default function Screens(): ReactNode {
  const canEdit = useCan("agent:update");
  const screens = useAll<ScreenView>("/screens");
  const slice = useSlice(screens.data ?? []);
  const [open, setOpen] = useState<{ screen?: ScreenView }>();
  const remove = useConfirmed<string>(
    (name) => ({
      title: `Delete ${name}?`,
      text: "Its notes and proactive rules go with it.",
      action: "Delete screen",
    }),
    (name) => api("DELETE", path`/screens/${name}`),
    "Screen deleted",
  );

  const columns: Column<ScreenView>[] = [
    {
      header: "Screen",
      cell: (screen) => (
        <RowTitle detail={screen.routes.join(", ")} onOpen={() => setOpen({ screen })}>
          {screen.name}
        </RowTitle>
      ),
    },
    {
      header: "Proactive",
      cell: ({ proactive: { length } }) =>
        length > 0 ? <Badge tone="accent">{counted(length, "rule")}</Badge> : <span className="muted">None</span>,
    },
    { header: "Its own tools", secondary: true, cell: ({ tools }) => <ToolLinks names={tools} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (screen) =>
        canEdit && (
          <Menu
            label={`Actions for ${screen.name}`}
            items={[
              { label: "Edit", icon: Pencil, onSelect: () => setOpen({ screen }) },
              { label: "Delete", icon: Trash2, danger: true, onSelect: () => remove(screen.name) },
            ]}
          />
        ),
    },
  ];
  const add = canEdit && (
    <Button variant="primary" icon={Plus} onClick={() => setOpen({})}>
      New screen
    </Button>
  );
  const empty = (
    <Empty icon={PanelsTopLeft} title="No screens yet">
      Name a part of your site, such as the checkout. You can then offer a tool only there, tell the assistant what the
      visitor sees, or have it speak first.
    </Empty>
  );
  return (
    <Page title="Screens" description="Parts of your site where the assistant knows or does more." actions={add}>
      <Loaded query={screens}>
        {() => <Table label="Screens" columns={columns} rowKey={({ name }) => name} empty={empty} {...slice} />}
      </Loaded>
      {open && <ScreenDialog {...open} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}
