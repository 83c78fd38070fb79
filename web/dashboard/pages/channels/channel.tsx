import { type ReactNode, useState } from "react";
import type { ChannelKind, ChannelView } from "../../../../src/api/channels.js";
import { useAll } from "../../api/queries.js";
import { Loaded } from "../../kit/loaded.js";
import { Page } from "../../kit/page.js";
import { Badge } from "../../kit/status.js";
import { ChannelForm } from "./channel-form.js";
import { Connection } from "./connection.js";
import { KINDS } from "./kinds.js";

export function ChannelBadge({ channel }: { channel?: ChannelView }): ReactNode {
  if (!channel) return <Badge>Not connected</Badge>;
  if (channel.fault) return <Badge tone="danger">Needs attention</Badge>;
  const { last_received_at, updated_at } = channel;
  if (!last_received_at) return <Badge tone="accent">No message yet</Badge>;
  // A message proves only the settings that it came in with.
  if (last_received_at < updated_at) return <Badge tone="accent">No message since saving</Badge>;
  return <Badge tone="success">Connected</Badge>;
}

export function Channel({ kind }: { kind: ChannelKind }): ReactNode {
  const { title, summary, verified } = KINDS[kind];
  const channels = useAll<ChannelView>("/channels");
  const channel = channels.data?.find((each) => each.kind === kind);
  const [sharedSecret, setSharedSecret] = useState<string>();
  const [savedAt, setSavedAt] = useState<string>();
  return (
    <Page
      title={title}
      description={`${summary} ${verified}`}
      badge={channels.data && <ChannelBadge channel={channel} />}
      back={{ href: "/channels", label: "Channels" }}
      width="narrow"
    >
      <Loaded query={channels}>
        {() => (
          <>
            {/* A test says nothing of settings that were saved after it. */}
            {channel && (
              <Connection
                key={channel.updated_at}
                channel={channel}
                sharedSecret={sharedSecret}
                isJustSaved={savedAt === channel.updated_at}
              />
            )}
            <ChannelForm kind={kind} channel={channel} onSharedSecret={setSharedSecret} onSaved={setSavedAt} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
