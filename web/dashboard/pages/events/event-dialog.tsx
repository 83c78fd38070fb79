import type { ReactNode } from "react";
import type { EventView } from "../../../../src/api/events.js";
import { api, path } from "../../api/client.js";
import { RadioField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useSharedForm } from "../../form/use-shared-form.js";
import { CodeBlock } from "../../kit/copy.js";
import { Dialog } from "../../kit/dialog.js";
import { Disclosure } from "../../kit/page.js";
import { useCan } from "../../session/me.js";
import { type Detail, detailsOf, EventDetails, schemaOf } from "./event-details.js";

export const DESTINATIONS = { page: "The page", webhook: "Webhooks", both: "Page and webhooks" };

function valuesOf(event?: EventView): Pick<EventView, "name" | "description" | "to"> & { parameters: Detail[] } {
  const { name = "", description = "", to = "page", parameters } = event ?? {};
  return { name, description, to, parameters: detailsOf(parameters) };
}

export function EventDialog({ event, onClose }: { event?: EventView; onClose(): void }): ReactNode {
  const canEdit = useCan("agent:update");
  const name = event?.name ?? "";
  const address = path`/events/${name}`;
  const form = useSharedForm({
    view: event,
    address: event && address,
    creates: true,
    valuesOf,
    submit(values, { stored, query }) {
      const body = { ...values, parameters: schemaOf(values.parameters, (stored ?? event)?.parameters) };
      return stored ? api("PUT", address, { body, query }) : api("POST", "/events", { body });
    },
    draft: `event:${name}`,
    done: "Event saved",
    onSaved: onClose,
  });
  const listener = `(window.spliceboxReady ||= []).push((splicebox) => {
  splicebox.on(${JSON.stringify(form.values.name || "show_products")}, (data) => console.log(data));
});`;
  return (
    <Dialog title={event ? name : "New event"} size="side" onClose={onClose}>
      <Form form={form} readOnly={!canEdit}>
        <TextField name="name" label="Name" placeholder="show_products" code />
        <TextField
          name="description"
          label="When to fire it"
          placeholder="When the visitor asks to see products of one kind."
          hint="A model reads this to decide. Without a model, only a tool can fire an event."
          rows={2}
        />
        <RadioField name="to" label="Goes to" options={DESTINATIONS} />
        <EventDetails details={form.values.parameters} />
        {form.values.to !== "webhook" && (
          <Disclosure summary="Code that listens on your page">
            <CodeBlock label="Listener" code={listener} />
          </Disclosure>
        )}
        {canEdit && <FormActions submit="Save event" onCancel={onClose} />}
      </Form>
    </Dialog>
  );
}
