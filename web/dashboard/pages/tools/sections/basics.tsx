import { type ReactNode, useState } from "react";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { CheckField, RadioField, SelectField, TextField } from "../../../form/fields.js";
import { JsonField, ListField } from "../../../form/parsed-fields.js";
import { sentenceCase } from "../../../kit/format.js";
import { Disclosure } from "../../../kit/page.js";
import type { SectionProps } from "../draft.js";
import { PairsField } from "./pairs-field.js";
import { createRenamer, withUrl } from "./rename.js";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"];

export function Basics({ form }: SectionProps): ReactNode {
  const tool = form.values;
  const [rename] = useState(createRenamer);
  const isStored = tool.revision !== undefined;
  const effect = effectOf(tool);
  const soundsLikeAction = effect === "write" && !tool.effect && effectOf({ method: tool.method }) === "read";
  const confirms = tool.confirm ?? effect === "write";

  /** That a GET only reads says nothing of a DELETE, which would then run unconfirmed. */
  function setMethod(method: string): void {
    form.set("method", method);
    if (tool.effect === "read") form.set("effect", undefined);
  }

  function setUrl(url: string): void {
    const draft = rename(tool, (start) => withUrl(start, url));
    form.set("url", url);
    form.update(() => draft);
  }

  return (
    <>
      <div className="columns">
        <TextField
          name="name"
          label="Name"
          code
          placeholder="get_order"
          readOnly={isStored}
          hint={isStored ? "Fixed once created." : "Lower case. Fixed once created."}
        />
        <TextField
          name="display_name"
          label="Label"
          optional
          placeholder={sentenceCase(tool.name || "get_order")}
          hint="What people see."
        />
      </div>
      <TextField
        name="description"
        label="When should the assistant use it?"
        rows={2}
        placeholder="Look up the status and delivery date of one of the customer's orders."
      />
      <div className="lead-and-rest">
        <SelectField name="method" label="Method" options={METHODS} fallback="GET" onChange={setMethod} />
        <TextField
          name="url"
          label="URL"
          code
          placeholder="https://api.shop.example/orders/{order_id}"
          onChange={setUrl}
          hint={
            <>
              Write <code>{"{order_id}"}</code> where a value goes in the path.
            </>
          }
        />
      </div>
      <RadioField
        name="effect"
        label="Does this change anything?"
        fallback={effect}
        options={{ read: "No, it only looks things up", write: "Yes, it makes a change" }}
        hint={
          soundsLikeAction &&
          "Its name or description is an action, so it counts as a change. If it is not one, choose No."
        }
      />
      {(effect === "write" || tool.confirm !== undefined) && (
        <CheckField name="confirm" label="Ask the visitor to approve first" fallback={confirms} />
      )}
      {(confirms || tool.confirm_text) && (
        <TextField
          name="confirm_text"
          label="The question to ask"
          optional
          placeholder="Cancel order {{args.order_id}}?"
        />
      )}
      <Disclosure
        summary="Fixed headers, query and body"
        open={Boolean(tool.headers ?? tool.query_params ?? tool.body_template)}
      >
        <PairsField name="headers" label="Headers" noun="header" stored={tool.stored_secrets} />
        <PairsField name="query_params" label="Query values" noun="query value" stored={tool.stored_secrets} />
        <JsonField
          name="body_template"
          label="Body template"
          optional
          placeholder={'{ "order": { "id": "{{args.order_id}}" } }'}
          hint={
            <>
              Here and above, placeholders such as <code>{"{{secret.NAME}}"}</code>, <code>{"{{visitor.email}}"}</code>{" "}
              and <code>{"{{language}}"}</code> are filled in.
            </>
          }
        />
        <div className="columns">
          <SelectField
            name="body_format"
            label="Body format"
            fallback="json"
            options={{ json: "JSON", form: "Form", multipart: "Multipart form" }}
          />
          {(tool.body_format === "form" || tool.body_format === "multipart" || tool.form_lists) && (
            <SelectField
              name="form_lists"
              label="Lists in the form"
              fallback="repeated"
              options={{ repeated: "a=1&a=2", indexed: "a[0]=1&a[1]=2" }}
            />
          )}
        </div>
      </Disclosure>
      <Disclosure summary="Things a visitor might say" open={Boolean(tool.examples)}>
        <ListField
          name="examples"
          label="Examples"
          rows={3}
          optional
          placeholder="Where is my order?"
          hint="One per line. They help to choose this tool, and are never used as values."
        />
      </Disclosure>
    </>
  );
}
