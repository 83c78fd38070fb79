import { useMutation } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { ChannelTest, ChannelView } from "../../../../src/api/channels.js";
import { api } from "../../api/client.js";
import { refresh } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { CopyField } from "../../kit/copy.js";
import { Time } from "../../kit/format.js";
import { Panel } from "../../kit/page.js";
import { Notice } from "../../kit/status.js";
import { useCan } from "../../session/me.js";
import { KINDS } from "./kinds.js";

interface ConnectionProps {
  channel: ChannelView;
  /** The one that was just typed: the server never gives it back. */
  sharedSecret?: string;
  /** Settings that were saved on this page are tested without a click. */
  isJustSaved: boolean;
}

export function Connection({ channel, sharedSecret, isJustSaved }: ConnectionProps): ReactNode {
  const canManage = useCan("workspace:manage");
  const { kind, webhook_url, fault, last_received_at } = channel;
  const { webhook, shared } = KINDS[kind];
  const test = useMutation({
    mutationFn: () => api<ChannelTest>("POST", `/channels/${kind}/test`),
    onSettled: () => refresh("/channels"),
  });
  useEffect(() => {
    if (isJustSaved) test.mutate();
  }, [isJustSaved, test.mutate]);
  const outcome = test.error ? { ok: false, detail: test.error.message } : test.data;

  const action = canManage && (
    <Button icon={PlugZap} busy={test.isPending} onClick={() => test.mutate()}>
      Test connection
    </Button>
  );
  const description = last_received_at ? (
    <>
      Last message: <Time at={last_received_at} />
    </>
  ) : (
    "Nothing has arrived yet. Try it yourself once it is set up."
  );
  return (
    <Panel title="Connection" description={description} actions={action}>
      {fault && fault !== outcome?.detail && (
        <Notice tone="danger" title="This channel is not working">
          {fault}
        </Notice>
      )}
      <div role="status" hidden={!outcome}>
        {outcome && (
          <Notice tone={outcome.ok ? "success" : "danger"} title={outcome.ok ? "The test passed" : "The test failed"}>
            {outcome.detail}
          </Notice>
        )}
      </div>
      <CopyField label="Webhook URL" value={webhook_url} hint={webhook} />
      {shared && sharedSecret && (
        <CopyField label={shared.label} value={sharedSecret} hint="Copy it now. It is not shown again." />
      )}
      {kind !== "email" && !webhook_url.startsWith("https:") && (
        <Notice tone="warning">
          The webhook URL has to be public and use https. Start the server with such a <code>--public-url</code>.
        </Notice>
      )}
    </Panel>
  );
}
