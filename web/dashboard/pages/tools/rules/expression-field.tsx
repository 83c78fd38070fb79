import { MousePointerClick } from "lucide-react";
import type { ReactNode } from "react";
import { useField } from "../../../form/context.js";
import { Field, type FieldProps } from "../../../form/field.js";
import { type Path, writeValues } from "../../../rules/paths.js";
import { sourceOf } from "./expressions.js";
import { PickButton } from "./pick-button.js";

export const POSITION = /^At character (\d+): /;

interface ExpressionFieldProps extends FieldProps {
  label: string;
  placeholder?: string;
  /** For a key with a dot in it, which a field's path cannot reach. */
  own?: { value: unknown; set(text: string | undefined): void };
  /** `false` offers no values to click. By default, a click writes the value's path. */
  onPick?: false | ((path: Path) => void);
  /** Offers only the lookups above this one. */
  above?: string;
  onFocus?(): void;
}

/** An expression, typed or clicked. A mistake's position is marked in a copy of it. */
export function ExpressionField(props: ExpressionFieldProps): ReactNode {
  const { name, placeholder, own, onPick, above, onFocus, ...frame } = props;
  const field = useField(name);
  const { value, set } = own ?? field;
  const text = sourceOf(value);
  const position = Number(POSITION.exec([...field.errors, ...field.warnings][0] ?? "")?.[1]) - 1;
  return (
    <Field field={field} {...frame}>
      <div className="input-group expression">
        <textarea
          className="input code"
          rows={1}
          spellCheck={false}
          autoCapitalize="none"
          placeholder={placeholder}
          value={text}
          onFocus={onFocus}
          onChange={({ target }) => set(target.value || (frame.optional ? undefined : ""))}
          {...field.control}
        />
        {onPick !== false && (
          <PickButton
            icon={MousePointerClick}
            aria-label={`Pick: ${frame.label}`}
            question={frame.label}
            above={above}
            onPick={onPick ?? ((path) => set(writeValues(path)))}
          >
            Pick
          </PickButton>
        )}
      </div>
      {position >= 0 && (
        <code className="mistake" aria-hidden>
          {text.slice(0, position)}
          <mark>{text[position] ?? " "}</mark>
          {text.slice(position + 1)}
        </code>
      )}
    </Field>
  );
}
