import type { TestResult } from "../../../../../src/api/tools.js";
import type { TestInput } from "./test-request.js";

export interface Test {
  input: TestInput;
  result: TestResult;
  /** The last result that was not a dry run's. A card is mapped from its response. */
  real?: TestResult;
}

/** By the tool's name, so that a test is still there after the first save. In memory only: it holds a real response. */
export const lastTests = new Map<string, Test>();
