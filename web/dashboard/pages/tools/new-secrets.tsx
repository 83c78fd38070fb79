import type { ReactNode } from "react";
import type { SecretView } from "../../../../src/protocol/api/secrets.js";
import { useAll } from "../../api/queries.js";
import { SecretField } from "../../form/secret-field.js";
import { secretsNamedIn } from "./secrets.js";

const HINT = "Stored encrypted when you save, and sent only to the hosts that use it now.";

/** A field for each `{{secret.NAME}}` that the tools use and the workspace lacks. */
export function NewSecrets({ tools, hints }: { tools: unknown; hints?: Record<string, string> }): ReactNode {
  const stored = useAll<SecretView>("/secrets").data;
  const missing = secretsNamedIn(tools).filter((name) => stored?.every((secret) => secret.name !== name));
  return missing.map((name) => (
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
