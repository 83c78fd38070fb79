import { type Issue, invalid } from "../api/error.js";
import { isContainer } from "./paths.js";

/** Stands in a form's values for text that is not yet a value, so that a draft keeps it and a save refuses it. */
export interface Unparsed {
  $unparsed: string;
  message: string;
}

export function unparsed(text: string, message: string): Unparsed {
  return { $unparsed: text, message };
}

export function isUnparsed(value: unknown): value is Unparsed {
  return isContainer(value) && typeof value.$unparsed === "string";
}

function unparsedIssues(value: unknown, path: string[] = []): Issue[] {
  if (isUnparsed(value)) return [{ path: path.join("."), message: value.message }];
  return isContainer(value)
    ? Object.entries(value).flatMap(([key, inner]) => unparsedIssues(inner, [...path, key]))
    : [];
}

export function refuseUnparsed(values: unknown): void {
  const issues = unparsedIssues(values);
  if (issues.length > 0) throw invalid(issues, "unparsed");
}
