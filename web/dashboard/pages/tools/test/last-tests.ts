import type { TestResult } from "../../../../../src/api/tools.js";
import type { TestInput } from "./test-request.js";

export interface Test {
  input: TestInput;
  result: TestResult;
}

/** By the tool's name, so that a test is still there after the first save. In memory only: it holds a real response. */
export const lastTests = new Map<string, Test>();
