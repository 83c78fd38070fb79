import { FlaskConical, Play } from "lucide-react";
import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { Form, FormError } from "../../../form/form.js";
import { isSame } from "../../../form/paths.js";
import { Button } from "../../../kit/button.js";
import { Skeleton } from "../../../kit/loaded.js";
import { Panel } from "../../../kit/page.js";
import { Notice } from "../../../kit/status.js";
import { policyOf } from "./last-tests.js";
import { RanAsMember, TestFields } from "./test-fields.js";
import { useTester } from "./tester.js";

const TestOutcome = lazy(() => import("./test-outcome.js"));

export function TestPane(): ReactNode {
  const { tool, form, test, mode, run } = useTester();
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (location.hash === "#test")
      setTimeout(() => pane.current?.querySelector<HTMLElement>("input, select, textarea, summary")?.focus());
  }, []);
  const writes = effectOf(tool) === "write";
  // Enter in a field must never make a change.
  const [first, second] = writes ? (["dry", "real"] as const) : (["real", "dry"] as const);
  const looks = {
    dry: { icon: FlaskConical, children: "Dry run" },
    real: { icon: Play, children: writes ? "Run for real" : "Run test" },
  };

  return (
    <div id="test" className="test-pane" ref={pane}>
      <Panel
        title="Test"
        description={
          writes
            ? "A dry run checks the rules and changes nothing. A real run makes the change."
            : "Makes the real call with the form as it is now."
        }
      >
        <Form form={{ ...form, submit: () => run(first) }}>
          <TestFields tool={tool} />
          <div className="row test-buttons">
            <Button
              type="submit"
              variant={writes ? "primary" : undefined}
              busy={form.busy && mode === first}
              {...looks[first]}
            />
            {(writes || tool.rules || tool.lookups) && (
              <Button busy={form.busy && mode === second} onClick={() => run(second)} {...looks[second]} />
            )}
          </div>
          <FormError />
        </Form>
        <div aria-live="polite" className="stack">
          <RanAsMember test={test} />
          {test && !isSame(test.policy, policyOf(tool)) && (
            <Notice tone="warning">The rules have changed since this test. Run it again.</Notice>
          )}
          <Suspense fallback={<Skeleton />}>{test && <TestOutcome result={test.result} />}</Suspense>
        </div>
      </Panel>
    </div>
  );
}
