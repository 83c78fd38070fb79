import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { CurlImportView } from "../../../../../src/api/imports.js";
import { api } from "../../../api/client.js";
import { invalid } from "../../../api/error.js";
import { TextField } from "../../../form/fields.js";
import { Form, FormActions } from "../../../form/form.js";
import { useForm } from "../../../form/use-form.js";
import { Panel } from "../../../kit/page.js";
import type { Draft } from "../draft.js";
import { handOver, NEW_TOOL_FORM } from "../handover.js";

const EXAMPLE = "curl https://api.shop.example/orders/4821 \\\n  -H 'Authorization: Bearer …'";

export function FromCurl(): ReactNode {
  const [, navigate] = useLocation();
  const form = useForm({
    initial: { command: "" },
    async submit(body) {
      const imported = await api<CurlImportView>("POST", "/imports/curl", { body });
      if (imported.problem) throw invalid([{ path: "command", message: imported.problem }]);
      return imported;
    },
    onSaved({ tool, secrets, example, notes }) {
      handOver({ values: { ...(tool as Draft), secrets }, example, notes });
      navigate(NEW_TOOL_FORM);
    },
  });
  return (
    <Panel>
      <Form form={form}>
        <TextField
          name="command"
          label="cURL command"
          code
          rows={8}
          placeholder={EXAMPLE}
          hint="It is read, never run. A credential in it becomes a secret."
        />
        <FormActions submit="Continue" />
      </Form>
    </Panel>
  );
}
