import { type ReactNode, useLayoutEffect } from "react";
import type { SecretView } from "../../../../../src/api/secrets.js";
import { useAll } from "../../../api/queries.js";
import { SelectField } from "../../../form/fields.js";
import { valueAt } from "../../../form/paths.js";
import { SecretField } from "../../../form/secret-field.js";
import { Select } from "../../../kit/filters.js";
import type { SectionProps } from "../draft.js";
import { hasPlaceholder, secretsNamedIn } from "../secrets.js";

interface CredentialFieldProps extends SectionProps {
  name: string;
  label: string;
  hint?: string;
  generate?: boolean;
  removable?: boolean;
  /** May be the visitor's own token. */
  perVisitor?: boolean;
}

/** A credential that is typed here, or else a placeholder that names one. */
export function CredentialField({ form, name, label, perVisitor, ...rest }: CredentialFieldProps): ReactNode {
  const named = useAll<SecretView>("/secrets").data ?? [];
  const value = valueAt(form.values, name);
  const names = [...named.map(({ name }) => name), ...secretsNamedIn(value ?? "")];
  const sources = {
    "": "Type a value",
    ...Object.fromEntries(names.map((name) => [`{{secret.${name}}}`, `The secret ${name}`])),
    ...(perVisitor && { "{{user}}": "The visitor's own token" }),
  };

  const choose = (source: string): void => form.set(name, source || undefined);
  // A placeholder is no secret, so a draft may keep it.
  useLayoutEffect(() => {
    if (hasPlaceholder(value)) form.secretPaths.delete(name);
  });

  if (hasPlaceholder(value)) return <SelectField name={name} label={label} options={sources} onChange={choose} />;
  const stored =
    form.values.stored_secrets?.includes(name) &&
    (!name.startsWith("auth.") || form.values.auth?.type === form.base.auth?.type);
  return (
    <div className="credential">
      <SecretField name={name} label={label} stored={stored} {...rest} />
      {Object.keys(sources).length > 1 && (
        <Select label={`Source of the ${label.toLowerCase()}`} value="" onChange={choose} options={sources} />
      )}
    </div>
  );
}
