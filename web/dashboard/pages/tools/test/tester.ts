import { createContext, use, useRef, useState } from "react";
import type { TestResult } from "../../../../../src/api/tools.js";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { api } from "../../../api/client.js";
import { ApiError } from "../../../api/error.js";
import { isUnparsed, refuseUnparsed } from "../../../form/unparsed.js";
import { type FormState, useForm } from "../../../form/use-form.js";
import { confirm } from "../../../kit/confirm.js";
import type { ConfirmHosts } from "../../../session/editor-hosts.js";
import { useMe } from "../../../session/me.js";
import type { Draft } from "../draft.js";
import { requireNewSecrets } from "../new-secrets.js";
import { bodyOf, confirmTyped } from "../secrets.js";
import { lastTests, policyOf, type Test } from "./last-tests.js";
import { inputFrom, requestOf, type TestInput } from "./test-request.js";

type Mode = "dry" | "real";

/** Tests the tool as the form has it. The Test pane and the Rules section share its inputs and its last result. */
export interface Tester {
  tool: Draft;
  form: FormState<TestInput>;
  test?: Test;
  /** What is running, or ran last. */
  mode: Mode;
  run(mode: Mode): Promise<void>;
}

export const TesterContext = createContext<Tester | undefined>(undefined);

export function useTester(): Tester {
  const tester = use(TesterContext);
  if (!tester) throw new Error("This must be inside the tool editor.");
  return tester;
}

function confirmWrite({ method = "GET", url }: Draft): Promise<boolean> {
  return confirm({
    title: "Make this change for real?",
    text: `This tool changes something, and a test is a real call: ${method} ${url}`,
    action: "Send the request",
  });
}

/** The server leaves a blank rule out of a dry run, and tries the others. */
function withUnfinishedBlank(tool: Draft): Draft {
  return { ...tool, rules: tool.rules?.map((rule) => (isUnparsed(rule.require) ? { ...rule, require: "" } : rule)) };
}

export function useNewTester(
  toolForm: FormState<Draft>,
  confirmHosts: ConfirmHosts,
  example?: Record<string, unknown>,
): Tester {
  const { email } = useMe();
  const { name, revision } = toolForm.base;
  const [test, setTest] = useState(revision === undefined ? undefined : lastTests.get(name ?? ""));
  const mode = useRef<Mode>("dry");

  async function send(input: TestInput): Promise<void> {
    const isDry = mode.current === "dry";
    const tool = isDry ? withUnfinishedBlank(toolForm.values) : toolForm.values;
    try {
      refuseUnparsed(tool);
      const draft = bodyOf(tool);
      requireNewSecrets(draft.tool, draft.secrets);
      await confirmTyped(toolForm, confirmHosts);
      if (!isDry && effectOf(tool) === "write" && !(await confirmWrite(tool))) return;
      const body = { ...draft, ...requestOf(tool, input, email), dry_run: isDry };
      const result = await api<TestResult>("POST", "/drafts/test", { body });
      const done = { input, result, policy: policyOf(toolForm.values), real: isDry ? test?.real : result };
      lastTests.set(tool.name ?? "", done);
      setTest(done);
    } catch (error) {
      setTest(undefined);
      if (!(error instanceof ApiError) || !["invalid_tool", "unparsed"].includes(error.code)) throw error;
      toolForm.fail(error);
      throw new Error("Nothing was sent. Fix what is marked in the form, and test again.");
    }
  }
  const form = useForm({
    initial: test?.input ?? inputFrom(example),
    guard: false,
    submit: (input) => send(input).then(() => input),
    stored: (input) => input,
  });

  function run(chosen: Mode): Promise<void> {
    if (!form.busy) mode.current = chosen;
    return form.submit();
  }
  return { tool: toolForm.values, form, test, mode: mode.current, run };
}
