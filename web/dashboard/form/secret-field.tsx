import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useLayoutEffect, useState } from "react";
import { Button, IconButton } from "../kit/button.js";
import { CopyButton } from "../kit/copy.js";
import { useField, useFormScope } from "./context.js";
import { Field, type FieldProps } from "./field.js";

interface SecretFieldProps extends FieldProps {
  /** The server holds one already, which a blank field keeps. */
  stored?: boolean;
  /** Offers to remove the stored one, which makes the value `null`. */
  removable?: boolean;
  /** Offers to make up a strong one. */
  generate?: boolean;
  placeholder?: string;
  autoComplete?: "current-password" | "new-password";
}

function randomSecret(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Write-only: it never reaches a draft, and is emptied by a save. Left blank, the value is absent. */
export function SecretField({
  name,
  stored,
  removable,
  generate,
  placeholder,
  autoComplete,
  disabled,
  ...rest
}: SecretFieldProps): ReactNode {
  const field = useField<string | null>(name);
  const removed = field.value === null;
  const { secretPaths } = useFormScope().form;
  const [shown, setShown] = useState(false);
  useLayoutEffect(() => void secretPaths.add(name), [secretPaths, name]);

  return (
    <Field field={field} {...rest}>
      <div className="input-group">
        <input
          className="input code"
          type={shown ? "text" : "password"}
          // Browsers ignore "off" here, and would fill in the member's own password.
          autoComplete={autoComplete ?? "new-password"}
          spellCheck={false}
          disabled={disabled}
          placeholder={removed ? "Removed when you save." : stored ? "Stored. Leave blank to keep it." : placeholder}
          value={field.value ?? ""}
          onChange={({ target }) => field.set(target.value || undefined)}
          {...field.control}
        />
        {field.value && (
          <IconButton icon={shown ? EyeOff : Eye} label={shown ? "Hide" : "Show"} onClick={() => setShown(!shown)} />
        )}
        {stored && removable && !field.value && (
          <Button onClick={() => field.set(removed ? undefined : null)}>{removed ? "Keep" : "Remove"}</Button>
        )}
        {generate && field.value && <CopyButton text={field.value} />}
        {generate && (
          <Button
            onClick={() => {
              field.set(randomSecret());
              setShown(true);
            }}
          >
            Generate
          </Button>
        )}
      </div>
    </Field>
  );
}
