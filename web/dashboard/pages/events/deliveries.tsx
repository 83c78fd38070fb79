import { Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { DeliveryView, WebhookView } from "../../../../src/api/webhooks.js";
import { useAll, usePaged } from "../../api/queries.js";
import { Select } from "../../kit/filters.js";
import { Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { RowTitle } from "../../kit/row-title.js";
import { Empty } from "../../kit/status.js";
import { type Column, Table } from "../../kit/table.js";
import { useUrlFilters } from "../../kit/url-filters.js";
import { useCan } from "../../session/me.js";
import { DeliveryBadge, DeliveryDialog, RetryButton } from "./delivery.js";

const STATUSES = { "": "Any status", delivered: "Delivered", pending: "Waiting or retrying", failed: "Failed" };

export function Deliveries(): ReactNode {
  const [filters, setFilters] = useUrlFilters(["status", "webhook"]);
  const { query, paging } = usePaged<DeliveryView>("/deliveries", { query: filters, every: 3000 });
  const { data: webhooks = [] } = useAll<WebhookView>("/webhooks", { enabled: useCan("workspace:manage") });
  const addresses = Object.fromEntries(webhooks.map(({ id, url }) => [id, url]));
  const [opened, setOpened] = useState<DeliveryView>();
  // A retry can take it out of a filtered list while it is open.
  const open = opened && (query.data?.data.find(({ id }) => id === opened.id) ?? opened);

  const columns: Column<DeliveryView>[] = [
    {
      header: "Event",
      cell: (delivery) => (
        <RowTitle detail={delivery.error ?? addresses[delivery.webhook_id]} onOpen={() => setOpened(delivery)}>
          {delivery.event}
        </RowTitle>
      ),
    },
    { header: "Status", cell: (delivery) => <DeliveryBadge {...delivery} /> },
    { header: "Attempts", kind: "number", secondary: true, cell: ({ attempts }) => attempts },
    { header: "Fired", secondary: true, cell: ({ created_at }) => <Time at={created_at} /> },
    { header: "Actions", kind: "actions", secondary: true, cell: (delivery) => <RetryButton {...delivery} /> },
  ];
  const empty =
    filters.status || filters.webhook ? (
      <Empty icon={Send} title="No deliveries match" />
    ) : (
      <Empty icon={Send} title="Nothing has been sent yet">
        Each event that goes to a webhook is listed here for 30 days. Tests and the Playground send none.
      </Empty>
    );
  return (
    <>
      <div className="row">
        <Select<string>
          label="Status"
          options={STATUSES}
          value={filters.status}
          onChange={(status) => setFilters({ status })}
        />
        {webhooks.length > 0 && (
          <Select<string>
            label="Webhook"
            options={{ "": "Any webhook", ...addresses }}
            value={filters.webhook}
            onChange={(webhook) => setFilters({ webhook })}
          />
        )}
      </div>
      <Loaded query={query}>
        {({ data }) => (
          <Table
            label="Deliveries"
            columns={columns}
            rows={data}
            rowKey={({ id }) => id}
            empty={empty}
            paging={paging}
          />
        )}
      </Loaded>
      {open && (
        <DeliveryDialog listed={open} address={addresses[open.webhook_id]} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
