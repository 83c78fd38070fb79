import { isObject } from "../protocol/json.js";
import type { Auth, ToolDefinition } from "./definition.js";
import { placeholdersIn } from "./template.js";

/** A field of a definition, or a key inside one. */
export type Place = [field: string, key?: string];
export type Credential = [place: Place, value: string];
export type Fields = Record<string, unknown>;

/** The fields of each kind of auth that hold something secret. */
const SECRET_FIELDS: Record<Auth["type"], string[]> = {
  none: [],
  hmac: ["secret"],
  bearer: ["token"],
  basic: ["password"],
  api_key: ["value"],
  oauth2: ["client_secret"],
};

const CREDENTIAL_HEADER =
  /authorization|(?:^|[-_])(?:auth|authentication|cookie|jwt|session|session[-_]?id)$|(?<!(?:idempotency|sort|partition|cache|routing)-)key|token(?!-type)|secret|password|credential/i;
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

/** The credentials that stand in a definition itself, where a `{{secret.NAME}}` could. */
export function writtenCredentials(definition: ToolDefinition): Credential[] {
  return credentialPlaces(definition).flatMap((place): Credential[] => {
    const value = readAt(definition, place);
    return isWrittenOut(value) ? [[place, value]] : [];
  });
}

/** The part that is secret: a header's scheme, such as `Bearer`, is not. */
export function secretPartOf([[field], value]: Credential): string {
  return field === "headers" ? value.replace(/^[a-z]+ +(?=\S+$)/i, "") : value;
}

export function readAt(fields: Fields, [field, key]: Place): unknown {
  const value = fields[field];
  return key === undefined ? value : isObject(value) ? value[key] : undefined;
}
