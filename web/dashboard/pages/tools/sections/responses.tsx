import { type ReactNode, useRef } from "react";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { useNames } from "../../../api/use-names.js";
import { CheckField, SelectField, TextField } from "../../../form/fields.js";
import { ListField, NumberField } from "../../../form/parsed-fields.js";
import { Disclosure } from "../../../kit/page.js";
import type { SectionProps } from "../draft.js";

export function Responses({ form }: SectionProps): ReactNode {
  const tool = form.values;
  const events = useNames("/events");
  const lastJob = useRef<unknown>({ id_path: "", poll_url: "", status_path: "" });

  function setJob(on: boolean): void {
    if (!on) lastJob.current = tool.job;
    form.set("job", on ? lastJob.current : undefined);
  }

  return (
    <>
      <CheckField
        name="job"
        label="It starts a job, and the result comes later"
        hint="The first response holds an id, which is polled until the job is done."
        onChange={setJob}
      />
      {tool.job && (
        <div className="stack nested">
          <div className="columns">
            <TextField name="job.id_path" label="Path to the job's id" code placeholder="job.id" />
            <TextField name="job.status_path" label="Path to its status" code placeholder="job.status" />
          </div>
          <TextField
            name="job.poll_url"
            label="URL to poll"
            code
            placeholder="https://api.shop.example/jobs/{value}"
            hint={
              <>
                <code>{"{value}"}</code> stands for the id.
              </>
            }
          />
          <div className="columns">
            <ListField name="job.done" label="Statuses that mean done" code placeholder="done, completed" />
            <ListField
              name="job.failed"
              label="Statuses that mean failed"
              code
              optional
              placeholder="failed, error, cancelled"
            />
          </div>
        </div>
      )}
      <div className="columns">
        <TextField
          name="response_path"
          label="The part that matters"
          code
          optional
          placeholder="data.order"
          hint="A path into the response."
        />
        <ListField
          name="response_fields"
          label="Fields to keep"
          code
          optional
          placeholder="id, status, total"
          hint="The assistant sees no others."
        />
      </div>
      <TextField
        name="response_description"
        label="How to read the response"
        optional
        rows={2}
        placeholder="Prices are in cents. A status of held means that payment is awaited."
      />
      <Disclosure summary="Languages" open={Boolean(tool.language_param ?? tool.languages)}>
        <div className="columns">
          <TextField name="language_param" label="Language parameter" code optional placeholder="lang" />
          <SelectField
            name="language_param_location"
            label="Send the language in"
            fallback="query"
            options={{ query: "The query", header: "A header", body: "The body" }}
          />
        </div>
        <ListField
          name="languages"
          label="Languages that the API knows"
          code
          optional
          placeholder="en, de"
          hint="For any other, it gets the workspace's primary language."
        />
      </Disclosure>
      <Disclosure
        summary="Errors, size, events and caching"
        open={Boolean(tool.error_paths ?? tool.emits_event ?? tool.cache_answers)}
      >
        <div className="columns">
          <ListField
            name="error_paths"
            label="Where a 200 reports errors"
            code
            optional
            placeholder="errors"
            hint={
              effectOf(tool) === "write" &&
              "Left blank, the usual signs count, such as success: false or an error field. Paths here replace them."
            }
          />
          <NumberField name="max_response_kb" label="Largest response, in kB" placeholder="256" />
        </div>
        <SelectField name="emits_event" label="Event to fire with a result" options={{ "": "None", ...events }} />
        <CheckField
          name="cache_answers"
          label="Answers may be reused for other visitors"
          hint="Only for data that is the same for everybody."
        />
      </Disclosure>
    </>
  );
}
