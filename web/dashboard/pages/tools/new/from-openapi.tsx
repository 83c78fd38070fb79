import { type ReactNode, useState } from "react";
import type { OpenApiImportView } from "../../../../../src/api/imports.js";
import { api } from "../../../api/client.js";
import { invalid } from "../../../api/error.js";
import { TextField } from "../../../form/fields.js";
import { Form, FormActions } from "../../../form/form.js";
import { useForm } from "../../../form/use-form.js";
import { Panel } from "../../../kit/page.js";
import { OperationPicker } from "./operation-picker.js";

export function FromOpenApi(): ReactNode {
  const [file, setFile] = useState<File>();
  const [imported, setImported] = useState<OpenApiImportView>();
  const form = useForm({
    initial: {} as { text?: string; base_url?: string },
    async submit({ text, base_url }) {
      if (!file && !text?.trim())
        throw invalid([{ path: "text", message: "Choose a file, or paste the document here." }]);
      const read = await api<OpenApiImportView>("POST", "/imports/openapi", {
        body: file ?? new Blob([text ?? ""]),
        query: { base_url },
      });
      const message = read.operations.some(({ tool }) => tool) ? undefined : read.operations[0]?.problem;
      if (message?.includes("base URL")) throw invalid([{ path: "base_url", message }]);
      return read;
    },
    onSaved: setImported,
  });

  return (
    <>
      {/* Hidden and not removed, so that the chosen file is still there on the way back. */}
      <div hidden={Boolean(imported)}>
        <Panel>
          <Form form={form}>
            <div className="field">
              <label htmlFor="openapi-file">OpenAPI file</label>
              <input
                id="openapi-file"
                className="input"
                type="file"
                accept=".json,.yaml,.yml"
                onChange={({ target }) => setFile(target.files?.[0])}
              />
              <p className="hint">Swagger 2.0, or OpenAPI 3.0 or 3.1, as JSON or YAML.</p>
            </div>
            {!file && <TextField name="text" label="Or paste the document" code rows={6} />}
            <TextField
              name="base_url"
              label="Base URL"
              code
              optional
              placeholder="https://api.shop.example/v1"
              hint="Replaces the servers that the document names."
            />
            <FormActions submit="Continue" />
          </Form>
        </Panel>
      </div>
      {imported && <OperationPicker imported={imported} onBack={() => setImported(undefined)} />}
    </>
  );
}
