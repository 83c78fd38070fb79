import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { DeliveryDetail, DeliveryView } from "../../../../src/api/webhooks.js";
import { api, path } from "../../api/client.js";
import { useAction, useApi } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { CodeBlock } from "../../kit/copy.js";
import { Dialog } from "../../kit/dialog.js";
import { Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Facts } from "../../kit/page.js";
import { Badge, Notice } from "../../kit/status.js";
import { useCan } from "../../session/me.js";

export function DeliveryBadge({ status, error }: DeliveryView): ReactNode {
  if (status === "delivered") return <Badge tone="success">Delivered</Badge>;
  if (status === "failed") return <Badge tone="danger">Failed</Badge>;
  return error ? <Badge tone="warning">Retrying</Badge> : <Badge>Waiting</Badge>;
}

export function RetryButton({ id, status, error }: DeliveryView): ReactNode {
  const canManage = useCan("workspace:manage");
  const retry = useAction(() => api("POST", path`/deliveries/${id}/retry`), "Sending it again");
  if (!canManage || status === "delivered" || (status === "pending" && !error)) return null;
  return (
    <Button small icon={RotateCw} busy={retry.busy} onClick={() => retry.run()}>
      Retry now
    </Button>
  );
}

interface DeliveryDialogProps {
  listed: DeliveryView;
  address?: string;
  onClose(): void;
}

export function DeliveryDialog({ listed, address, onClose }: DeliveryDialogProps): ReactNode {
  const canRead = useCan("conversation:read");
  const detail = useApi<DeliveryDetail>(path`/deliveries/${listed.id}`, { enabled: canRead, every: 3000 });
  const delivery = detail.data ?? listed;
  const { id, event, error, attempts, http_status, next_attempt_at, conversation_id, created_at } = delivery;
  return (
    <Dialog title={event} size="side" onClose={onClose}>
      {error && (
        <Notice tone="warning" title="The last attempt failed" action={<RetryButton {...delivery} />}>
          {error}
        </Notice>
      )}
      <Facts
        facts={{
          Status: <DeliveryBadge {...delivery} />,
          To: address,
          Fired: <Time at={created_at} exact />,
          Attempts: attempts,
          "Last answer": http_status && `HTTP ${http_status}`,
          "Next attempt": next_attempt_at && <Time at={next_attempt_at} exact />,
          "Webhook-ID header": <code>{id}</code>,
          Conversation: canRead && conversation_id && (
            <Link href={path`/inbox/${conversation_id}`}>Open in the inbox</Link>
          ),
        }}
      />
      {canRead && (
        <Loaded query={detail}>{({ payload }) => <CodeBlock label="Body" code={JSON.parse(payload)} />}</Loaded>
      )}
    </Dialog>
  );
}
