import { type ReactNode, useState } from "react";
import type { EventView } from "../../../../src/api/events.js";
import type { WebhookView } from "../../../../src/api/webhooks.js";
import { SYSTEM_EVENTS } from "../../../../src/protocol/system-events.js";
import { api, path } from "../../api/client.js";
import { useAll } from "../../api/queries.js";
import { changes } from "../../form/changes.js";
import { CheckField, CheckListField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { type FormState, useForm } from "../../form/use-form.js";
import { Dialog } from "../../kit/dialog.js";
import { ShownOnce } from "../../kit/shown-once.js";

export function WebhookDialog({ webhook, onClose }: { webhook?: WebhookView; onClose(): void }): ReactNode {
  const { data: events = [] } = useAll<EventView>("/events");
  const [secret, setSecret] = useState<string>();
  const initial = { url: webhook?.url ?? "", all: !webhook?.events, events: webhook?.events ?? [] };
  const bodyOf = ({ url, all, events }: typeof initial): object => ({ url, events: all ? null : events });
  const form: FormState<typeof initial> = useForm({
    initial,
    submit: (values) =>
      webhook
        ? api<WebhookView>("PATCH", path`/webhooks/${webhook.id}`, { body: changes(bodyOf(form.base), bodyOf(values)) })
        : api<WebhookView>("POST", "/webhooks", { body: bodyOf(values) }),
    done: webhook && "Webhook saved",
    onSaved: (saved) => (saved.secret ? setSecret(saved.secret) : onClose()),
  });
  if (secret) return <SigningSecret secret={secret} onClose={onClose} />;

  const own = events.filter(({ to }) => to !== "page").map(({ name }) => name);
  const names = [...new Set([...own, ...SYSTEM_EVENTS, ...form.base.events])];
  return (
    <Dialog title={webhook ? "Edit webhook" : "New webhook"} onClose={onClose}>
      <Form form={form}>
        <TextField
          name="url"
          label="Address"
          type="url"
          placeholder="https://example.com/hooks/splicebox"
          hint="It gets a signed POST for each event. One that fails is tried again for a day."
        />
        <CheckField name="all" label="Send all events" hint="Including those that you add later." />
        {!form.values.all && <CheckListField name="events" label="Events to send" options={names} />}
        <FormActions submit="Save webhook" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

export function SigningSecret({ secret, onClose }: { secret: string; onClose(): void }): ReactNode {
  return (
    <ShownOnce title="Verify what you receive" label="Signing secret" value={secret} onClose={onClose}>
      Give it to any Standard Webhooks library, as in <code>new Webhook(secret).verify(body, headers)</code>.
    </ShownOnce>
  );
}
