import { createContext, use, useId, useLayoutEffect } from "react";
import type { Issue } from "../api/error.js";
import { isWithin, valueAt } from "./paths.js";
import { isUnparsed } from "./unparsed.js";
import type { FormState } from "./use-form.js";

export interface FormScope {
  form: FormState;
  /** Advice that does not stop a save. */
  warnings: Issue[];
  /** The paths that have a field on screen. */
  claimed: string[];
  claim(path: string): () => void;
}

export const FormContext = createContext<FormScope | undefined>(undefined);

export function useFormScope(): FormScope {
  const scope = use(FormContext);
  if (!scope) throw new Error("A field must be inside a Form.");
  return scope;
}

/** An issue shows at the innermost field that holds its path. */
export function fieldFor({ path }: Issue, claimed: string[]): string | undefined {
  return claimed.filter((name) => isWithin(path, name)).sort((one, other) => other.length - one.length)[0];
}

/** A form says by itself which fields are optional. */
const FOR_A_FILE = ", or leave it out if it is optional";

/** Names the key at fault, where one field holds many. */
function wordsOf({ path, message }: Issue, name: string): string {
  const key = path.slice(name.length + 1);
  return /^\d*$/.test(key) ? message.replace(FOR_A_FILE, "") : `${key}: ${message}`;
}

export interface FieldState<Value> {
  value: Value | undefined;
  set(value: unknown): void;
  errors: string[];
  warnings: string[];
  /** To spread on the control. */
  control: { id: string; name: string; "aria-invalid"?: true; "aria-describedby": string };
}

export function useField<Value>(name: string): FieldState<Value> {
  const { form, warnings, claimed, claim } = useFormScope();
  const id = useId();
  useLayoutEffect(() => claim(name), [claim, name]);

  const mine = (issues: Issue[]): string[] => [
    ...new Set(issues.filter((issue) => fieldFor(issue, claimed) === name).map((issue) => wordsOf(issue, name))),
  ];
  const value = valueAt(form.values, name);
  const errors = mine(form.issues);
  return {
    value: value as Value | undefined,
    set: (next) => form.set(name, next),
    errors,
    warnings: errors.length > 0 ? [] : isUnparsed(value) ? [value.message] : mine(warnings),
    control: { id, name, "aria-invalid": errors.length > 0 || undefined, "aria-describedby": `${id}notes` },
  };
}
