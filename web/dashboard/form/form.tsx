import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { ApiError, type Issue } from "../api/error.js";
import { Button } from "../kit/button.js";
import { Notice } from "../kit/status.js";
import { ChangedMeanwhile, Clashes } from "./clashes.js";
import { FormContext, fieldFor, useFormScope } from "./context.js";
import type { FormState } from "./use-form.js";

interface FormProps<Values> {
  form: FormState<Values>;
  /** Shows the values to a member who may not change them. */
  readOnly?: boolean;
  warnings?: Issue[];
  children: ReactNode;
}

export function Form<Values>({ form, readOnly, warnings = [], children }: FormProps<Values>): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  const [claimed, setClaimed] = useState<string[]>([]);
  const claim = useCallback((path: string) => {
    setClaimed((all) => [...all, path]);
    return () => setClaimed((all) => all.toSpliced(all.indexOf(path), 1));
  }, []);
  useEffect(() => {
    if (form.error && element.current) revealErrors(element.current);
  }, [form.error]);

  return (
    <FormContext value={{ form: form as FormState, warnings, claimed, claim }}>
      <form
        ref={element}
        noValidate
        data-unsaved={form.guarded || undefined}
        onReset={form.forget}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          void form.submit();
        }}
      >
        <fieldset className="stack" disabled={readOnly}>
          {form.restored && (
            <Notice
              tone="accent"
              action={
                <Button small onClick={() => form.reset()}>
                  Discard
                </Button>
              }
            >
              Your unsaved changes are back. Secrets are never kept, so type any again.
            </Notice>
          )}
          {children}
        </fieldset>
      </form>
    </FormContext>
  );
}

function revealErrors(form: HTMLFormElement): void {
  for (const details of form.querySelectorAll<HTMLDetailsElement>("details:has(.field-error)")) details.open = true;
  const field = form.querySelector(".field-error")?.closest(".field");
  field?.querySelector<HTMLElement>("input, textarea, select")?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "center" });
}

/** What went wrong that no field shows. */
export function FormError(): ReactNode {
  const { form, claimed } = useFormScope();
  const { error, issues } = form;
  if (!error) return null;
  if (error instanceof ChangedMeanwhile)
    return (
      <Notice tone="warning" title={error.message}>
        <p>Your changes are not saved yet. The form has them on top of theirs: check it, and save.</p>
        <Clashes clashes={error.clashes} />
      </Notice>
    );
  if (!(error instanceof ApiError) || error.issues.length === 0) return <Notice tone="danger">{error.message}</Notice>;
  const loose = issues.filter((issue) => !fieldFor(issue, claimed));
  if (loose.length === 0) return null;
  return (
    <Notice tone="danger">
      {loose.map(({ path, message }) => (
        <p key={path + message}>
          {path && <code>{path}</code>} {message}
        </p>
      ))}
    </Notice>
  );
}

interface FormActionsProps {
  /** The verb on the button that submits. */
  submit: string;
  danger?: boolean;
  disabled?: boolean;
  onCancel?(): void;
  /** Further buttons. */
  children?: ReactNode;
}

/** Ends a form: its error, if any, and its buttons. */
export function FormActions({ submit, danger, disabled, onCancel, children }: FormActionsProps): ReactNode {
  const { form } = useFormScope();
  return (
    <>
      <FormError />
      <div className="actions">
        {children}
        {onCancel && (
          <Button
            onClick={() => {
              form.forget();
              onCancel();
            }}
          >
            Cancel
          </Button>
        )}
        <Button type="submit" variant={danger ? "danger" : "primary"} busy={form.busy} disabled={disabled}>
          {submit}
        </Button>
      </div>
    </>
  );
}
