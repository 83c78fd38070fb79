import type { ReactNode } from "react";
import { type FieldState, useField } from "./context.js";

export interface FieldProps {
  /** The value's path in the form, which is also the path of its issues. */
  name: string;
  label: ReactNode;
  hint?: ReactNode;
  /** Says so beside the label. Left blank, the value is absent. */
  optional?: boolean;
  hideLabel?: boolean;
  disabled?: boolean;
}

type FrameProps = Omit<FieldProps, "name"> & { field: FieldState<unknown>; children: ReactNode };

/** A label, a control, and the notes under it. */
export function Field({ field, label, hint, optional, hideLabel, children }: FrameProps): ReactNode {
  return (
    <div className="field">
      <div className={hideLabel ? "visually-hidden" : "field-label"}>
        <label htmlFor={field.control.id}>{label}</label>
        {optional && <span className="hint">Optional</span>}
      </div>
      {children}
      <Notes field={field} hint={hint} />
    </div>
  );
}

/** The same for several controls that make one value. */
export function FieldGroup({ field, label, hint, hideLabel, disabled, children }: FrameProps): ReactNode {
  return (
    <fieldset className="field" disabled={disabled} aria-describedby={field.control["aria-describedby"]}>
      <legend className={hideLabel ? "visually-hidden" : undefined}>{label}</legend>
      {children}
      <Notes field={field} hint={hint} />
    </fieldset>
  );
}

export function Notes({ field, hint }: { field: FieldState<unknown>; hint?: ReactNode }): ReactNode {
  return (
    <div id={field.control["aria-describedby"]} className="field-notes">
      {field.errors.map((message) => (
        <p key={message} className="field-error" role="alert">
          {message}
        </p>
      ))}
      {field.warnings.map((message) => (
        <p key={message} className="field-warning">
          {message}
        </p>
      ))}
      {hint && <p className="hint">{hint}</p>}
    </div>
  );
}

/** Shows the issues under a path that none of its own fields shows. */
export function IssuesAt({ name }: { name: string }): ReactNode {
  const field = useField(name);
  if (field.errors.length + field.warnings.length === 0) return null;
  return (
    <div className="field">
      <Notes field={field} />
    </div>
  );
}
