import { type Credential, type Fields, secretPartOf, writtenCredentials } from "../../tool/credential-places.js";
import type { ToolDefinition } from "../../tool/definition.js";
import type { Secrets } from "../../tool/template.js";

/** Takes the credentials out of a definition and leaves their fields blank. What remains can be shown to anyone. */
export function splitCredentials(definition: ToolDefinition): { shown: ToolDefinition; credentials: Credential[] } {
  const credentials = writtenCredentials(definition);
  return {
    shown: withValues(
      definition,
      credentials.map(([place]) => [place, ""]),
    ),
    credentials,
  };
}

/** These definitions' credentials as secrets, under names that no placeholder can spell, so that every result hides them. */
export function credentialsAsSecrets(definitions: ToolDefinition[]): Secrets {
  const values = definitions.flatMap(writtenCredentials).map(secretPartOf);
  return Object.fromEntries([...new Set(values)].map((value, index) => [`{${index}}`, value]));
}

export function withValues<Definition extends Fields>(definition: Definition, values: Credential[]): Definition {
  const fields: Fields = { ...definition };
  for (const [[field, key], value] of values)
    fields[field] = key === undefined ? value : { ...(fields[field] as Fields), [key]: value };
  return fields as Definition;
}
