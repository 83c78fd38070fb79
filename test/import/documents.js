import { importOpenApi } from "../../src/import/index.js";
import { ORIGIN } from "./send.js";

export const text = { type: "string" };
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const jsonBody = (schema) => ({ content: { "application/json": { schema } } });
export const inQuery = (name, schema = text, more = {}) => ({ name, in: "query", schema, ...more });

export function documentOf(paths, more = {}) {
  return { openapi: "3.1.0", servers: [{ url: ORIGIN }], paths, ...more };
}

export async function operationsOf(paths, more) {
  return (await importOpenApi(JSON.stringify(documentOf(paths, more)))).operations;
}

/** Imports a document that has one operation. */
export async function only(method, path, operation, more) {
  return (await operationsOf({ [path]: { [method]: { summary: "Does it.", ...operation } } }, more))[0];
}
