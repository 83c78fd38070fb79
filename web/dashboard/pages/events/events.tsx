import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation, useParams } from "wouter";
import type { EventView } from "../../../../src/api/events.js";
import type { WebhookView } from "../../../../src/api/webhooks.js";
import { Button } from "../../kit/button.js";
import { Page } from "../../kit/page.js";
import { Tabs } from "../../kit/tabs.js";
import { useCan } from "../../session/me.js";
import { Deliveries } from "./deliveries.js";
import { EventDialog } from "./event-dialog.js";
import { EventTable } from "./event-table.js";
import { WebhookDialog } from "./webhook-dialog.js";
import { WebhookTable } from "./webhook-table.js";

export default function Events(): ReactNode {
  const [canEdit, canManage] = [useCan("agent:update"), useCan("workspace:manage")];
  const [, navigate] = useLocation();
  const { tab: asked } = useParams();
  const tab = asked === "deliveries" || (asked === "webhooks" && canManage) ? asked : "events";
  const [event, setEvent] = useState<{ event?: EventView }>();
  const [webhook, setWebhook] = useState<{ webhook?: WebhookView }>();

  const actions = {
    events: canEdit && (
      <Button variant="primary" icon={Plus} onClick={() => setEvent({})}>
        New event
      </Button>
    ),
    webhooks: (
      <Button variant="primary" icon={Plus} onClick={() => setWebhook({})}>
        New webhook
      </Button>
    ),
    deliveries: undefined,
  };
  return (
    <Page title="Events" description="Let your page or your server react to a conversation." actions={actions[tab]}>
      <Tabs
        label="Events"
        tabs={{ events: "Events", webhooks: canManage && "Webhooks", deliveries: "Deliveries" }}
        value={tab}
        onChange={(key) => navigate(key === "events" ? "/events" : `/events/${key}`)}
      >
        {tab === "events" && <EventTable onOpen={(event) => setEvent({ event })} />}
        {tab === "webhooks" && <WebhookTable onOpen={(webhook) => setWebhook({ webhook })} />}
        {tab === "deliveries" && <Deliveries />}
      </Tabs>
      {event && <EventDialog {...event} onClose={() => setEvent(undefined)} />}
      {webhook && <WebhookDialog {...webhook} onClose={() => setWebhook(undefined)} />}
    </Page>
  );
}
