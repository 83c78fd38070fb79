import type { ReactNode } from "react";
import type { SourceView } from "../../../../src/api/knowledge.js";
import { api, path } from "../../api/client.js";
import { CheckField, SelectField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { useCan } from "../../session/me.js";

/** By hours. */
const SCHEDULES = { 0: "Only when I ask", 1: "Every hour", 24: "Every day", 168: "Every week" };

/** Adds an address, or changes how a `source` is read. */
export function AddressForm({ source, onClose }: { source?: SourceView; onClose(): void }): ReactNode {
  const canEdit = useCan("agent:update");
  const form = useForm({
    initial: { url: "", crawl: source?.crawl ?? true, refresh_hours: String(source?.refresh_hours ?? 24) },
    submit({ url, crawl, refresh_hours }) {
      const body = { crawl, refresh_hours: Number(refresh_hours) };
      return source
        ? api("PATCH", path`/knowledge/${source.id}`, { body })
        : api("POST", "/knowledge", { body: { kind: "url", url, ...body } });
    },
    guard: false,
    onSaved: onClose,
  });
  return (
    <Form form={form} readOnly={!canEdit}>
      {!source && (
        <TextField
          name="url"
          label="Address of a page, a help site, a PDF or a sitemap"
          type="url"
          placeholder="https://help.example.com"
          hint="Pages must be public."
        />
      )}
      <CheckField
        name="crawl"
        label="Also read the pages under this address"
        hint="They are found by the site's sitemap and links, as far as its robots.txt allows."
      />
      <SelectField name="refresh_hours" label="Look for changes" options={SCHEDULES} />
      {canEdit && <FormActions submit={source ? "Save and read again" : "Add address"} onCancel={onClose} />}
    </Form>
  );
}
