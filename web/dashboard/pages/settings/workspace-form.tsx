import type { ReactNode } from "react";
import type { WorkspaceChange } from "../../../../src/api/workspace.js";
import { api } from "../../api/client.js";
import { changes } from "../../form/changes.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { ListField, NumberField } from "../../form/parsed-fields.js";
import { type FormState, useForm } from "../../form/use-form.js";
import { counted } from "../../kit/format.js";
import { Disclosure, Panel } from "../../kit/page.js";
import { Notice } from "../../kit/status.js";
import { useCan, useMe } from "../../session/me.js";

export function WorkspaceForm(): ReactNode {
  const canManage = useCan("workspace:manage");
  const { id, plan, ...settings } = useMe().workspace;
  const form: FormState<WorkspaceChange> = useForm({
    initial: settings as WorkspaceChange,
    submit: (values) => api("PATCH", "/workspace", { body: changes(form.base, values) }),
    done: "Settings saved",
  });
  const days = form.values.retention_days;
  const deletesSooner = typeof days === "number" && days > 0 && days < (settings.retention_days ?? Infinity);
  return (
    <Panel title="General" description={!canManage && "Only an owner can change these."}>
      <Form form={form} readOnly={!canManage}>
        <TextField name="name" label="Workspace name" />
        <ListField
          name="languages"
          label="Languages"
          hint="The languages that your API answers in, such as en, de, fr. The first is the main one."
        />
        <NumberField
          name="retention_days"
          label="Days to keep conversations"
          placeholder="No limit"
          hint="A conversation is deleted this long after its last message."
          blank={null}
          optional
        />
        {deletesSooner && (
          <Notice tone="warning">
            Once you save, conversations that have been quiet for {counted(days, "day")} are deleted for good.
          </Notice>
        )}
        <NumberField
          name="team_approval_hours"
          label="Hours to decide a request"
          hint="A request that needs the team's approval lapses after this long, and the visitor is told."
        />
        <Disclosure summary="What your API verifies">
          <p className="muted">Change these only together with the code that checks Splicebox's requests.</p>
          <div className="columns">
            <TextField name="header_prefix" label="Header prefix" hint="Begins the signed headers' names." code />
            <TextField name="issuer" label="Token issuer" hint="The iss of the identity token." code />
          </div>
        </Disclosure>
        {canManage && <FormActions submit="Save settings" />}
      </Form>
    </Panel>
  );
}
