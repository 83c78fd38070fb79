import type { TestResult } from "../../../../../src/api/tools.js";
import { type Draft, rowsOf } from "../draft.js";
import type { TestInput } from "./test-request.js";

export interface Test {
  input: TestInput;
  result: TestResult;
  /** The `policyOf` the tool that was tested. */
  policy: unknown;
  /** The last result that was not a dry run's. A card is mapped from its response. */
  real?: TestResult;
}

/** The parts of a tool that decide a test's verdicts and details. */
export function policyOf(tool: Draft): unknown {
  const { lookups = {}, rules = [], confirm_details = [] } = tool;
  return [lookups, rules, confirm_details, rowsOf(tool).flatMap(({ value }) => value ?? [])];
}

/** By the tool's name, so that a test is still there after the first save. In memory only: it holds a real response. */
export const lastTests = new Map<string, Test>();
