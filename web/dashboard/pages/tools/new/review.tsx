import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { api } from "../../../api/client.js";
import { IssuesAt } from "../../../form/field.js";
import { TextField } from "../../../form/fields.js";
import { Form, FormActions } from "../../../form/form.js";
import { whenFreeToLeave } from "../../../form/unsaved.js";
import { useForm } from "../../../form/use-form.js";
import { Button, IconButton } from "../../../kit/button.js";
import { counted } from "../../../kit/format.js";
import { Panel } from "../../../kit/page.js";
import { toast } from "../../../kit/toast.js";
import type { Draft } from "../draft.js";
import { Endpoint } from "../endpoint.js";
import { NewSecrets, requireNewSecrets } from "../new-secrets.js";
import { secretsFor } from "../secrets.js";

interface ReviewProps {
  tools: Draft[];
  /** By a secret's name: where to find its value. */
  hints?: Record<string, string>;
  /** By a tool's method and URL: what the import could not carry over. */
  notes?: Record<string, string[]>;
  onBack(): void;
}

/** The last step before several tools are saved, all or none. */
export function Review({ tools: drafts, hints, notes, onBack }: ReviewProps): ReactNode {
  const [, navigate] = useLocation();
  const form = useForm({
    initial: { tools: drafts, secrets: {} },
    submit({ tools, secrets }) {
      requireNewSecrets(tools, secrets);
      return api("POST", "/imports/tools", { body: { tools, secrets: secretsFor(tools, secrets) } });
    },
    onSaved() {
      toast(`Added ${counted(tools.length, "tool")}`);
      navigate("/tools");
    },
  });
  const tools: Draft[] = form.values.tools;

  /** The ownership rules of the other tools follow. */
  function rename(index: number, name: string): void {
    form.set(`tools.${index}.name`, name);
    for (const [at, { parameters }] of tools.entries()) {
      for (const [row, { from }] of (Array.isArray(parameters) ? parameters : []).entries()) {
        if (from && from.tool === tools[index]?.name) form.set(`tools.${at}.parameters.${row}.from.tool`, name);
      }
    }
  }

  return (
    <Form form={form}>
      <div className="new-secrets">
        <Panel title="Credentials">
          <NewSecrets tools={tools} hints={hints} />
        </Panel>
      </div>
      <Panel
        flush
        title="Check the descriptions"
        description="The assistant chooses a tool by them, so write them as you would for a new colleague."
      >
        {tools.map(({ method, url = "" }, index) => (
          <fieldset key={index} className="review-tool" aria-label={`${method} ${url}`}>
            <div className="input-group">
              <Endpoint method={method} url={url} />
              <IconButton icon={X} label="Leave out" onClick={() => form.set(`tools.${index}`, undefined)} />
            </div>
            <div className="review-fields">
              <TextField
                name={`tools.${index}.name`}
                label="Name"
                hideLabel
                code
                onChange={(name) => rename(index, name)}
              />
              <TextField name={`tools.${index}.description`} label="Description" hideLabel rows={1} />
            </div>
            {notes?.[`${method} ${url}`]?.map((note) => (
              <p key={note} className="hint">
                {note}
              </p>
            ))}
            <IssuesAt name={`tools.${index}`} />
          </fieldset>
        ))}
      </Panel>
      <FormActions submit={`Add ${counted(tools.length, "tool")}`} disabled={tools.length === 0}>
        <Button onClick={() => whenFreeToLeave(onBack)}>Back</Button>
      </FormActions>
    </Form>
  );
}
