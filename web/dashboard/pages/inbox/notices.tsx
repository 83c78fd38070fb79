import type { ReactNode } from "react";
import type { Page } from "../../../../src/api/common.js";
import type { ConversationView } from "../../../../src/api/conversations.js";
import type { DeliveryView } from "../../../../src/api/webhooks.js";
import { api, path } from "../../api/client.js";
import { useAction, useApi } from "../../api/queries.js";
import { Button, LinkButton } from "../../kit/button.js";
import { Notice } from "../../kit/status.js";
import { FLAG_WORDS } from "./status.js";

/** What went wrong in a conversation that its messages do not show. */
export function Notices({ conversation: { id, flag } }: { conversation: ConversationView }): ReactNode {
  const clear = useAction(() => api("POST", path`/conversations/${id}/clear-flag`));
  const query = { conversation: id, status: "failed" };
  const failed = useApi<Page<DeliveryView>>("/deliveries", { query, every: 30_000 }).data?.data ?? [];
  const dealtWith = (
    <Button small busy={clear.busy} onClick={() => clear.run()}>
      Dealt with
    </Button>
  );
  const deliveries = (
    <LinkButton small href="/events/deliveries">
      Deliveries
    </LinkButton>
  );
  return (
    <>
      {flag && (
        <Notice tone="danger" title={FLAG_WORDS[flag].title} action={dealtWith}>
          {FLAG_WORDS[flag].advice}
        </Notice>
      )}
      {failed.length > 0 && (
        <Notice tone="warning" title="A webhook was not delivered" action={deliveries}>
          Your system has not heard of {[...new Set(failed.map(({ event }) => event))].join(", ")}.
        </Notice>
      )}
    </>
  );
}
