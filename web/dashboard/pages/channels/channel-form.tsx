import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { AgentView } from "../../../../src/api/agents.js";
import type { ChannelKind, ChannelView } from "../../../../src/api/channels.js";
import { api } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { refresh, useAll } from "../../api/queries.js";
import { SelectField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useSharedForm } from "../../form/use-shared-form.js";
import { Button } from "../../kit/button.js";
import { Panel } from "../../kit/page.js";
import { useCan } from "../../session/me.js";
import { KINDS } from "./kinds.js";

interface ChannelFormProps {
  kind: ChannelKind;
  channel?: ChannelView;
  onSharedSecret(secret: string): void;
  onSaved(updatedAt?: string): void;
}

function valuesOf(channel?: ChannelView): Record<string, unknown> {
  return { ...channel?.settings, agent: channel?.agent_id };
}

export function ChannelForm({ kind, channel, onSharedSecret, onSaved }: ChannelFormProps): ReactNode {
  const { title, shared, Fields } = KINDS[kind];
  const canManage = useCan("workspace:manage");
  const [, navigate] = useLocation();
  const { data: agents = [] } = useAll<AgentView>("/agents");
  const address = `/channels/${kind}`;
  const form = useSharedForm({
    view: channel,
    address,
    creates: true,
    valuesOf,
    async submit(body, { query }) {
      const saved = await api<ChannelView>("PUT", address, { body, query });
      if (shared && body[shared.field]) onSharedSecret(String(body[shared.field]));
      // Or a test that is started at once would be dropped when the new settings arrive.
      await refresh("/channels");
      return saved;
    },
    stored: valuesOf,
    draft: `channel:${kind}`,
    done: `${title} saved`,
    onSaved(saved) {
      onSaved(saved?.updated_at);
      // The next step, the webhook URL and the test, is above the form.
      scrollTo(0, 0);
    },
  });
  const disconnect = useConfirmed(
    () => ({
      title: `Disconnect ${title}?`,
      text: "Its credentials are deleted and its webhook URL stops working. Conversations stay in the inbox.",
      action: "Disconnect",
    }),
    async () => {
      await api("DELETE", address);
      form.forget();
      navigate("/channels");
    },
    `${title} disconnected`,
  );

  const next = channel ? undefined : "Once these are saved, the connection is tested and you get a webhook URL.";
  return (
    <Panel title="Settings" description={canManage ? next : "Only an owner can change these."}>
      <Form form={form} readOnly={!canManage}>
        <Fields stored={channel?.secrets ?? []} />
        {agents.length > 1 && (
          <SelectField
            name="agent"
            label="Answered by"
            options={Object.fromEntries(agents.map(({ id, name }) => [id, name]))}
            fallback={agents.find((agent) => agent.default)?.id}
          />
        )}
        {canManage && (
          <FormActions submit={channel ? "Save settings" : "Connect"}>
            {channel && <Button onClick={() => disconnect()}>Disconnect</Button>}
          </FormActions>
        )}
      </Form>
    </Panel>
  );
}
