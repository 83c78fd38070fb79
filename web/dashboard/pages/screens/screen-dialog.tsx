import type { ReactNode } from "react";
import type { ScreenDefinition, ScreenView } from "../../../../src/api/screens.js";
import { api, path } from "../../api/client.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { ListField } from "../../form/parsed-fields.js";
import { useSharedForm } from "../../form/use-shared-form.js";
import { Dialog } from "../../kit/dialog.js";
import { useCan } from "../../session/me.js";
import { ProactiveRules } from "./proactive-rules.js";

function valuesOf(screen?: ScreenView): ScreenDefinition {
  const { name = "", routes = [], text, proactive = [] } = screen ?? {};
  return { name, routes, text, proactive };
}

export function ScreenDialog({ screen, onClose }: { screen?: ScreenView; onClose(): void }): ReactNode {
  const canEdit = useCan("agent:update");
  const name = screen?.name ?? "";
  const address = path`/screens/${name}`;
  const form = useSharedForm({
    view: screen,
    address: screen && address,
    creates: true,
    valuesOf,
    submit: (body, { stored, query }) =>
      stored ? api("PUT", address, { body, query }) : api("POST", "/screens", { body }),
    draft: `screen:${name}`,
    done: "Screen saved",
    onSaved: onClose,
  });
  return (
    <Dialog title={screen ? name : "New screen"} size="side" onClose={onClose}>
      <Form form={form} readOnly={!canEdit}>
        <TextField name="name" label="Name" placeholder="order" />
        <ListField
          name="routes"
          label="Addresses"
          placeholder="/orders/:id"
          hint="One per line. :id stands for one part of the path, and * for all the rest, as in /help/*."
          rows={2}
          code
        />
        <TextField
          name="text"
          label="What the assistant should know here"
          placeholder="The visitor is looking at one order."
          rows={3}
          optional
        />
        <ProactiveRules screen={form.values} />
        {canEdit && <FormActions submit="Save screen" onCancel={onClose} />}
      </Form>
    </Dialog>
  );
}
