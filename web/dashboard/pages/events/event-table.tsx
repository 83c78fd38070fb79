import { Pencil, Trash2, Zap } from "lucide-react";
import type { ReactNode } from "react";
import type { EventView } from "../../../../src/api/events.js";
import { api, path } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { useAll } from "../../api/queries.js";
import { Loaded } from "../../kit/loaded.js";
import { Menu } from "../../kit/menu.js";
import { RowTitle } from "../../kit/row-title.js";
import { Badge, Empty } from "../../kit/status.js";
import { type Column, Table, useSlice } from "../../kit/table.js";
import { useCan } from "../../session/me.js";
import { ToolLinks } from "../tool-links.js";
import { DESTINATIONS } from "./event-dialog.js";

export function EventTable({ onOpen }: { onOpen(event: EventView): void }): ReactNode {
  const canEdit = useCan("agent:update");
  const events = useAll<EventView>("/events");
  const slice = useSlice(events.data ?? []);
  const remove = useConfirmed<string>(
    (name) => ({ title: `Delete ${name}?`, text: "The assistant stops firing it.", action: "Delete event" }),
    (name) => api("DELETE", path`/events/${name}`),
    "Event deleted",
  );

  const columns: Column<EventView>[] = [
    {
      header: "Event",
      cell: (event) => (
        <RowTitle detail={event.description} onOpen={() => onOpen(event)}>
          {event.name}
        </RowTitle>
      ),
    },
    { header: "Goes to", cell: ({ to }) => <Badge>{DESTINATIONS[to]}</Badge> },
    { header: "Fired by tools", secondary: true, cell: ({ tools }) => <ToolLinks names={tools} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (event) =>
        canEdit && (
          <Menu
            label={`Actions for ${event.name}`}
            items={[
              { label: "Edit", icon: Pencil, onSelect: () => onOpen(event) },
              { label: "Delete", icon: Trash2, danger: true, onSelect: () => remove(event.name) },
            ]}
          />
        ),
    },
  ];
  const empty = (
    <Empty icon={Zap} title="No events yet">
      The assistant or a tool fires an event, and your code acts on it: to filter the catalogue that a visitor sees, or
      to note a lead in your CRM.
    </Empty>
  );
  return (
    <Loaded query={events}>
      {() => <Table label="Events" columns={columns} rowKey={({ name }) => name} empty={empty} {...slice} />}
    </Loaded>
  );
}
