import type { ReactNode } from "react";
import type { SecretView } from "../../../../src/api/secrets.js";
import { invalid } from "../../api/error.js";
import { allRead, useAll } from "../../api/queries.js";
import { SecretField } from "../../form/secret-field.js";
import { secretsNamedIn } from "./secrets.js";

const HINT = "Stored encrypted when you save, and sent only to the hosts that use it now.";

function missingFrom(stored: SecretView[] | undefined, tools: unknown): string[] {
  return secretsNamedIn(tools).filter((name) => stored?.every((secret) => secret.name !== name));
}

/** The server would name each place that uses a blank one. The field to fill in is here. */
export function requireNewSecrets(tools: unknown, typed: Record<string, string> = {}): void {
  const blank = missingFrom(allRead<SecretView>("/secrets"), tools).filter((name) => !typed[name]);
  const issues = blank.map((name) => ({ path: `secrets.${name}`, message: "Type this secret's value." }));
  if (issues.length > 0) throw invalid(issues, "invalid_tool");
}

/** A field for each `{{secret.NAME}}` that the tools use and the workspace lacks. */
export function NewSecrets({ tools, hints }: { tools: unknown; hints?: Record<string, string> }): ReactNode {
  return missingFrom(useAll<SecretView>("/secrets").data, tools).map((name) => (
    <SecretField
      key={name}
      name={`secrets.${name}`}
      label={
        <>
          New secret <code>{name}</code>
        </>
      }
      hint={hints?.[name] ?? HINT}
      generate={/SIGN|IDENTITY/.test(name)}
    />
  ));
}
