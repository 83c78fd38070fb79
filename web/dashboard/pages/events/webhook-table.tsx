import { KeyRound, Pause, Pencil, Play, Send, Trash2, Webhook } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { WebhookView } from "../../../../src/api/webhooks.js";
import { api, path } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { useAction, useAll } from "../../api/queries.js";
import { Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Menu } from "../../kit/menu.js";
import { RowTitle } from "../../kit/row-title.js";
import { Badge, Empty } from "../../kit/status.js";
import { type Column, Table } from "../../kit/table.js";
import { SigningSecret } from "./webhook-dialog.js";

export function WebhookTable({ onOpen }: { onOpen(webhook: WebhookView): void }): ReactNode {
  const webhooks = useAll<WebhookView>("/webhooks");
  const [, navigate] = useLocation();
  const [secret, setSecret] = useState<string>();
  const toggle = useAction<WebhookView>(
    ({ id, enabled }) => api("PATCH", path`/webhooks/${id}`, { body: { enabled: !enabled } }),
    ({ enabled }) => (enabled ? "Paused. New events are not kept for it." : "Webhook resumed"),
  );
  const rotate = useConfirmed<string>(
    () => ({ title: "Replace the signing secret?", text: "The old one works for one more day.", action: "Replace" }),
    async (id) => setSecret((await api<WebhookView>("POST", path`/webhooks/${id}/rotate`)).secret),
  );
  const remove = useConfirmed<WebhookView>(
    ({ url }) => ({ title: "Delete this webhook?", text: `Nothing more is sent to ${url}.`, action: "Delete webhook" }),
    ({ id }) => api("DELETE", path`/webhooks/${id}`),
    "Webhook deleted",
  );

  const columns: Column<WebhookView>[] = [
    {
      header: "Address",
      cell: (webhook) => (
        <RowTitle detail={webhook.events?.join(", ") ?? "All events"} onOpen={() => onOpen(webhook)}>
          {webhook.url}
        </RowTitle>
      ),
    },
    {
      header: "Status",
      cell: ({ enabled }) => (enabled ? <Badge tone="success">Active</Badge> : <Badge>Paused</Badge>),
    },
    { header: "Added", secondary: true, cell: ({ created_at }) => <Time at={created_at} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (webhook) => (
        <Menu
          label={`Actions for ${webhook.url}`}
          items={[
            { label: "Edit", icon: Pencil, onSelect: () => onOpen(webhook) },
            {
              label: "Deliveries",
              icon: Send,
              onSelect: () => navigate(path`/events/deliveries?webhook=${webhook.id}`),
            },
            {
              ...(webhook.enabled ? { label: "Pause", icon: Pause } : { label: "Resume", icon: Play }),
              onSelect: () => toggle.run(webhook),
            },
            { label: "Replace secret", icon: KeyRound, onSelect: () => rotate(webhook.id) },
            { label: "Delete", icon: Trash2, danger: true, divided: true, onSelect: () => remove(webhook) },
          ]}
        />
      ),
    },
  ];
  const empty = (
    <Empty icon={Webhook} title="No webhooks yet">
      A webhook tells your server when an event fires, a visitor asks for a person, or the day's tokens run out.
    </Empty>
  );
  return (
    <>
      <Loaded query={webhooks}>
        {(rows) => <Table label="Webhooks" columns={columns} rows={rows} rowKey={({ id }) => id} empty={empty} />}
      </Loaded>
      {secret && <SigningSecret secret={secret} onClose={() => setSecret(undefined)} />}
    </>
  );
}
