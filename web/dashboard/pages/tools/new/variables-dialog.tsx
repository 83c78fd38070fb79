import type { ReactNode } from "react";
import type { TemplateDrafts, TemplateView } from "../../../../../src/api/imports.js";
import { api, path } from "../../../api/client.js";
import { TextField } from "../../../form/fields.js";
import { Form, FormActions } from "../../../form/form.js";
import { useForm } from "../../../form/use-form.js";
import { Dialog } from "../../../kit/dialog.js";
import type { Draft } from "../draft.js";

interface VariablesDialogProps {
  template: TemplateView;
  title: string;
  variables: Record<string, string>;
  onDrafts(drafts: Draft[], variables: Record<string, string>): void;
  onClose(): void;
}

/** Asks for what a template leaves open, such as the shop's address. */
export function VariablesDialog({ template, title, variables, onDrafts, onClose }: VariablesDialogProps): ReactNode {
  const form = useForm({
    initial: { variables },
    submit: (body) => api<TemplateDrafts>("POST", path`/templates/${template.name}`, { body }),
    onSaved: ({ tools, access }): void =>
      onDrafts(
        tools.map((tool, index) => ({ ...tool, access: access[index] }) as Draft),
        form.values.variables,
      ),
  });
  return (
    <Dialog title={title} description="Nothing is saved yet." onClose={onClose}>
      <Form form={form}>
        {template.variables.map(
          ({ name, hint, example, secret }) =>
            !secret && (
              <TextField
                key={name}
                name={`variables.${name}`}
                label={<code>{name}</code>}
                code
                hint={hint}
                placeholder={example}
              />
            ),
        )}
        <FormActions submit="Continue" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
