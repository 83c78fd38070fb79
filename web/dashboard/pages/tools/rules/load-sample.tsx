import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Form, FormError } from "../../../form/form.js";
import { Button } from "../../../kit/button.js";
import { Notice } from "../../../kit/status.js";
import { RanAsMember, TestFields } from "../test/test-fields.js";
import { useTester } from "../test/tester.js";

/** The Test pane's inputs, for a dry run that fetches the `missing` lookups. */
export function LoadSample({ missing }: { missing: string[] }): ReactNode {
  const { tool, test, form, run } = useTester();
  const [earlier] = useState(test);
  const result = test === earlier ? undefined : test?.result;
  const lookup = result?.report?.lookups.find(({ name, problem }) => problem && missing.includes(name));
  const problem = lookup?.problem ?? (result?.ok === false ? result.detail : "A parameter that it needs was left out.");
  return (
    <div className="row-group stack">
      <Form form={{ ...form, submit: () => run("dry") }}>
        <p>
          To see what is in <strong>{missing.join(", ")}</strong>, give a real example. Nothing is changed.
        </p>
        <TestFields tool={tool} />
        <Button type="submit" variant="primary" icon={Download} busy={form.busy}>
          Load a sample
        </Button>
        <FormError />
      </Form>
      {result && (
        <>
          <RanAsMember test={test} />
          <Notice tone="danger" title={`No sample of ${lookup?.name ?? missing[0]}`}>
            {problem}
          </Notice>
        </>
      )}
    </div>
  );
}
