import type { ReactNode } from "react";
import type { SecretView } from "../../../../src/api/secrets.js";
import { invalid } from "../../api/error.js";
import { allRead, useAll } from "../../api/queries.js";
import { SecretField } from "../../form/secret-field.js";
import { secretsNamedIn } from "./secrets.js";

const HINT = "Stored encrypted when you save, and sent only to the hosts that use it now.";
const TAKEN = "A secret of this name is stored, and is not replaced. Empty this field to use it.";

function missingFrom(stored: SecretView[] | undefined, tools: unknown): string[] {
  return secretsNamedIn(tools).filter((name) => stored?.every((secret) => secret.name !== name));
}

/** The server would name each place that uses a blank one. The field to fill in is here. */
export function requireNewSecrets(tools: unknown, typed: Record<string, string> = {}): void {
  const blank = missingFrom(allRead<SecretView>("/secrets"), tools).filter((name) => !typed[name]);
  const issues = blank.map((name) => ({ path: `secrets.${name}`, message: "Type this secret's value." }));
  if (issues.length > 0) throw invalid(issues, "invalid_tool");
}

interface NewSecretsProps {
  tools: unknown;
  typed: Record<string, string> | undefined;
  hints?: Record<string, string>;
}

/** A field for each `{{secret.NAME}}` that the tools use and the workspace lacks, or that has a value typed for it. */
export function NewSecrets({ tools, typed = {}, hints }: NewSecretsProps): ReactNode {
  const missing = missingFrom(useAll<SecretView>("/secrets").data, tools);
  return secretsNamedIn(tools)
    .filter((name) => missing.includes(name) || Object.hasOwn(typed, name))
    .map((name) => (
      <SecretField
        key={name}
        name={`secrets.${name}`}
        label={
          <>
            New secret <code>{name}</code>
          </>
        }
        hint={missing.includes(name) ? (hints?.[name] ?? HINT) : TAKEN}
        generate={/SIGN|IDENTITY/.test(name)}
      />
    ));
}
