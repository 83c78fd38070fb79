import { Play } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { TestResult } from "../../../../../src/api/tools.js";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { api } from "../../../api/client.js";
import { ApiError } from "../../../api/error.js";
import { Form, FormError } from "../../../form/form.js";
import { refuseUnparsed } from "../../../form/unparsed.js";
import { type FormState, useForm } from "../../../form/use-form.js";
import { Button } from "../../../kit/button.js";
import { confirm } from "../../../kit/confirm.js";
import { Panel } from "../../../kit/page.js";
import { Notice } from "../../../kit/status.js";
import type { ConfirmHosts } from "../../../session/editor-hosts.js";
import { useMe } from "../../../session/me.js";
import type { Draft } from "../draft.js";
import { requireNewSecrets } from "../new-secrets.js";
import { bodyOf, confirmTyped } from "../secrets.js";
import { lastTests, type Test } from "./last-tests.js";
import { TestFields } from "./test-fields.js";
import { TestOutcome } from "./test-outcome.js";
import { inputFrom, requestOf, type TestInput } from "./test-request.js";

interface TestPaneProps {
  toolForm: FormState<Draft>;
  confirmHosts: ConfirmHosts;
  example?: Record<string, unknown>;
  test?: Test;
  onTest(test: Test | undefined): void;
}

function confirmWrite({ method = "GET", url }: Draft): Promise<boolean> {
  return confirm({
    title: "Make this change for real?",
    text: `This tool changes something, and a test is a real call: ${method} ${url}`,
    action: "Send the request",
  });
}

export function TestPane({ toolForm, confirmHosts, example, test, onTest }: TestPaneProps): ReactNode {
  const tool = toolForm.values;
  const { email } = useMe();
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (location.hash === "#test")
      setTimeout(() => pane.current?.querySelector<HTMLElement>("input, select, textarea, summary")?.focus());
  }, []);

  async function run(input: TestInput): Promise<void> {
    try {
      refuseUnparsed(tool);
      const draft = bodyOf(tool);
      requireNewSecrets(draft.tool, draft.secrets);
      await confirmTyped(toolForm, confirmHosts);
      if (effectOf(tool) === "write" && !(await confirmWrite(tool))) return;
      const body = { ...draft, ...requestOf(tool, input, email) };
      const done = { input, result: await api<TestResult>("POST", "/drafts/test", { body }) };
      lastTests.set(tool.name ?? "", done);
      onTest(done);
    } catch (error) {
      onTest(undefined);
      if (!(error instanceof ApiError) || !["invalid_tool", "unparsed"].includes(error.code)) throw error;
      toolForm.fail(error);
      throw new Error("Nothing was sent. Fix what is marked in the form, and test again.");
    }
  }
  const form = useForm({
    initial: test?.input ?? inputFrom(example),
    guard: false,
    submit: (input) => run(input).then(() => input),
    stored: (input) => input,
  });
  const { email: typedEmail, phone: typedPhone } = test?.input.visitor ?? {};
  const ranAsMember = test && !test.result.ok && test.result.code === "not_found" && !typedEmail && !typedPhone;

  return (
    <div id="test" className="test-pane" ref={pane}>
      <Panel title="Test" description="Makes the real call with the form as it is now.">
        <Form form={form}>
          <TestFields tool={tool} />
          {effectOf(tool) === "write" && (
            <Notice tone="warning">This tool changes something. A test makes that change for real.</Notice>
          )}
          <Button type="submit" icon={Play} busy={form.busy}>
            Run test
          </Button>
          <FormError />
        </Form>
        <div aria-live="polite" className="stack">
          {ranAsMember && (
            <Notice title={`This test ran as you, ${email}`}>
              To see a customer's record, give their email under "Visitor and language".
            </Notice>
          )}
          {test && <TestOutcome result={test.result} />}
        </div>
      </Panel>
    </div>
  );
}
