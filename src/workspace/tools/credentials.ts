import { isObject } from "../../protocol/json.js";
import type { ToolDefinition } from "../../tool/definition.js";
import { placeholdersIn, type Secrets } from "../../tool/template.js";
import { SECRET_FIELDS } from "../../tool/templated-fields.js";

/** A field of a definition, or a key inside one. */
export type Place = [field: string, key?: string];
export type Credential = [place: Place, value: string];
export type Fields = Record<string, unknown>;

const CREDENTIAL_HEADER =
  /authorization|(?<!(?:idempotency|sort|partition|cache|routing)-)key|token(?!-type)|secret|password|credential/i;
export const CREDENTIAL_IN_QUERY =
  /^(?:(?:api|app|access|auth|client|consumer|secret)[-_]?(?:key|token|secret)|token|secret|password)$/i;

/** Every field of a definition that is there to hold a credential, whether it holds the value or names a secret. */
export function credentialPlaces({ auth, headers = {}, query_params = {} }: ToolDefinition): Place[] {
  const keyAsUsername = auth.type === "basic" && auth.password.length <= 1;
  return [
    ["identity_secret"],
    ...[...SECRET_FIELDS[auth.type], ...(keyAsUsername ? ["username"] : [])].map((key): Place => ["auth", key]),
    ...Object.keys(headers).flatMap((name): Place[] => (CREDENTIAL_HEADER.test(name) ? [["headers", name]] : [])),
    ...Object.keys(query_params).flatMap((name): Place[] =>
      CREDENTIAL_IN_QUERY.test(name) ? [["query_params", name]] : [],
    ),
  ];
}

export function isWrittenOut(value: unknown): value is string {
  return typeof value === "string" && value !== "" && placeholdersIn(value).length === 0;
}

/** Takes the credentials out of a definition and leaves their fields blank. What remains can be shown to anyone. */
export function splitCredentials(definition: ToolDefinition): { shown: ToolDefinition; credentials: Credential[] } {
  const credentials = credentialPlaces(definition).flatMap((place): Credential[] => {
    const value = readAt(definition, place);
    return isWrittenOut(value) ? [[place, value]] : [];
  });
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
  const values = definitions
    .flatMap((definition) => splitCredentials(definition).credentials)
    .map(([[field], value]) => (field === "headers" ? value.replace(/^[a-z]+ +(?=\S+$)/i, "") : value));
  return Object.fromEntries([...new Set(values)].map((value, index) => [`{${index}}`, value]));
}

export function readAt(fields: Fields, [field, key]: Place): unknown {
  const value = fields[field];
  return key === undefined ? value : isObject(value) ? value[key] : undefined;
}

export function withValues<Definition extends Fields>(definition: Definition, values: Credential[]): Definition {
  const fields: Fields = { ...definition };
  for (const [[field, key], value] of values)
    fields[field] = key === undefined ? value : { ...(fields[field] as Fields), [key]: value };
  return fields as Definition;
}
