import { type ReactNode, useState } from "react";
import { useField } from "./context.js";
import type { FieldProps } from "./field.js";
import { TextControl, type TextLook } from "./fields.js";
import { isSame } from "./paths.js";
import { isUnparsed, unparsed } from "./unparsed.js";

type Props = FieldProps & TextLook;

export interface Notation<Value> {
  format(value: Value): string;
  /** May give `unparsed(…)`. */
  parse(text: string): unknown;
}

/** A value edited as text. The text stays as it was typed for as long as it means the form's value. */
export function ParsedField<Value>({ name, format, parse, ...rest }: Props & Notation<Value>): ReactNode {
  const field = useField<Value>(name);
  const { value } = field;
  const [typed, setTyped] = useState<{ text: string; value: unknown }>();
  const formatted = (): string => (isUnparsed(value) ? value.$unparsed : value === undefined ? "" : format(value));

  function onText(text: string): void {
    const parsed = parse(text);
    setTyped({ text, value: parsed });
    field.set(parsed);
  }
  return (
    <TextControl
      field={field}
      text={typed && isSame(typed.value, value) ? typed.text : formatted()}
      onText={onText}
      {...rest}
    />
  );
}

/** Left blank, the value is `blank`: absent, unless the API wants `null`. */
export function NumberField({ blank, ...rest }: Props & { blank?: null }): ReactNode {
  function parse(text: string): unknown {
    if (text.trim() === "") return blank;
    return Number.isFinite(Number(text)) ? Number(text) : unparsed(text, "Write a number, in digits only.");
  }
  return (
    <ParsedField<number | null> inputMode="decimal" format={(value) => String(value ?? "")} parse={parse} {...rest} />
  );
}

/** A list of texts: one a line when it has `rows`, and otherwise separated by commas. */
export function ListField(props: Props): ReactNode {
  function parse(text: string): unknown {
    const items = text
      .split(props.rows ? "\n" : ",")
      .map((item) => item.trim())
      .filter(Boolean);
    return items.length === 0 && props.optional ? undefined : items;
  }
  return (
    <ParsedField<unknown> format={(items) => [items].flat().join(props.rows ? "\n" : ", ")} parse={parse} {...props} />
  );
}

/** A whole number that a double would round is refused, or else kept as text, as a call's result keeps it. */
export function parseJson(text: string, longNumbers: "refuse" | "as text" = "refuse"): unknown {
  let rounded = false;
  function revive(_: string, value: unknown, written?: { source?: string }): unknown {
    if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
    rounded = true;
    return written?.source ?? value;
  }
  try {
    const value: unknown = text.trim() === "" ? undefined : JSON.parse(text, revive);
    return rounded && longNumbers === "refuse"
      ? unparsed(text, "A number here is too long to keep its digits. Put it in quotes.")
      : value;
  } catch (error) {
    return unparsed(text, `This is not valid JSON. ${(error as Error).message}.`);
  }
}

export function JsonField(props: Props): ReactNode {
  return (
    <ParsedField<unknown>
      code
      rows={4}
      format={(value) => JSON.stringify(value, null, 2)}
      parse={parseJson}
      {...props}
    />
  );
}
