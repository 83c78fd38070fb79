import type { ReactNode } from "react";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { Panel } from "../../kit/page.js";
import { VisitorDialog, visitorInView } from "./visitor-dialog.js";

/** For a request that comes with an address, and with no conversation to start from. */
export function FindVisitor(): ReactNode {
  const form = useForm({
    initial: { who: "" },
    guard: false,
    submit: async ({ who }) => visitorInView.set(who.trim()),
  });
  return (
    <Panel title="Export or erase a visitor" description="You see what is stored before anything is deleted.">
      <Form form={form}>
        <TextField
          name="who"
          label="Email address, phone number or visitor id"
          hint="Write a phone number with + and its country code. The text of messages is not searched."
        />
        <FormActions submit="Find conversations" disabled={form.values.who.trim() === ""} />
      </Form>
      <VisitorDialog />
    </Panel>
  );
}
