import type { ComponentProps, ReactNode } from "react";
import { type Choices, entriesOf, Options } from "../kit/filters.js";
import { useField } from "./context.js";
import { Field, FieldGroup, type FieldProps, Notes } from "./field.js";

export interface TextLook
  extends Pick<
    ComponentProps<"input">,
    "placeholder" | "type" | "autoComplete" | "list" | "readOnly" | "onBlur" | "onFocus" | "onKeyDown" | "inputMode"
  > {
  /** Monospaced, and not spell-checked. */
  code?: boolean;
  /** Makes it a text area of at least this many lines. */
  rows?: number;
}

interface TextControlProps extends Omit<FieldProps, "name">, TextLook {
  field: ReturnType<typeof useField>;
  text: string;
  onText(text: string): void;
}

export function TextControl(props: TextControlProps): ReactNode {
  const { field, label, hint, optional, hideLabel, code, rows, text, onText, ...rest } = props;
  const Control = (rows ? "textarea" : "input") as "input";
  return (
    <Field {...{ field, label, hint, optional, hideLabel }}>
      <Control
        className={code ? "input code" : "input"}
        autoComplete="off"
        spellCheck={code ? false : undefined}
        autoCapitalize={code ? "none" : undefined}
        style={rows ? { minHeight: `calc(${rows}lh + 14px)` } : undefined}
        value={text}
        onChange={({ target }) => onText(target.value)}
        {...field.control}
        {...rest}
      />
    </Field>
  );
}

/** `onChange` takes the place of setting the value, for a field that changes others with it. */
export function TextField({
  name,
  onChange,
  ...rest
}: FieldProps & TextLook & { onChange?(text: string): void }): ReactNode {
  const field = useField<string>(name);
  const set = (text: string): void => field.set(text === "" && rest.optional ? undefined : text);
  return <TextControl field={field} text={field.value ?? ""} onText={onChange ?? set} {...rest} />;
}

interface ChoiceProps extends FieldProps {
  options: Choices;
  /** What shows while the value is absent. */
  fallback?: string;
  onChange?(value: string): void;
}

/** The option `""` makes the value absent. A value that is not among the options is added to them. */
export function SelectField({ name, options, fallback = "", onChange, disabled, ...rest }: ChoiceProps): ReactNode {
  const field = useField<string>(name);
  const value = field.value ?? fallback;
  return (
    <Field field={field} {...rest}>
      <select
        className="input"
        disabled={disabled}
        value={value}
        onChange={({ target }) => (onChange ? onChange(target.value) : field.set(target.value || undefined))}
        {...field.control}
      >
        <Options choices={options} />
        {!entriesOf(options).some(([known]) => known === value) && <option>{value}</option>}
      </select>
    </Field>
  );
}

/** A few options, all in sight. */
export function RadioField({ name, options, fallback, onChange, ...rest }: ChoiceProps): ReactNode {
  const field = useField<string>(name);
  return (
    <FieldGroup field={field} {...rest}>
      <div className="choices">
        {entriesOf(options).map(([value, label]) => (
          <label key={value} className="choice">
            <input
              type="radio"
              name={field.control.id}
              checked={value === (field.value ?? fallback)}
              onChange={() => (onChange ?? field.set)(value)}
            />
            {label}
          </label>
        ))}
      </div>
    </FieldGroup>
  );
}

export function CheckField({
  name,
  label,
  hint,
  disabled,
  fallback = false,
  checked,
  onChange,
}: FieldProps & { fallback?: boolean; checked?: boolean; onChange?(checked: boolean): void }): ReactNode {
  const field = useField<boolean>(name);
  return (
    <div className="field check">
      <input
        type="checkbox"
        disabled={disabled}
        checked={checked ?? Boolean(field.value ?? fallback)}
        onChange={({ target }) => (onChange ?? field.set)(target.checked)}
        {...field.control}
      />
      <label htmlFor={field.control.id}>{label}</label>
      <Notes field={field} hint={hint} />
    </div>
  );
}

/** A list of the ticked options. `whenAbsent` are ticked while the value is absent, and ticking just those makes it so. */
export function CheckListField({
  name,
  options,
  whenAbsent,
  ...rest
}: FieldProps & { options: Choices; whenAbsent?: string[] }): ReactNode {
  const field = useField<string[]>(name);
  const entries = entriesOf(options);
  const ticked = field.value ?? whenAbsent ?? [];

  function toggle(value: string): void {
    const next = ticked.includes(value) ? ticked.filter((other) => other !== value) : [...ticked, value];
    field.set(
      whenAbsent && entries.every(([each]) => next.includes(each) === whenAbsent.includes(each)) ? undefined : next,
    );
  }
  return (
    <FieldGroup field={field} {...rest}>
      <div className="choices">
        {entries.map(([value, label]) => (
          <label key={value} className="choice">
            <input type="checkbox" checked={ticked.includes(value)} onChange={() => toggle(value)} />
            {label}
          </label>
        ))}
      </div>
    </FieldGroup>
  );
}
