// Apart from the schema, so that an importer can keep to them without loading it.
export const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"] as const;
export const TOOL_NAME = /^[a-z][a-z0-9_]{1,48}$/;
export const MAX_PARAMETERS = 20;
/** For one check, with the lookups of its lookups. */
export const MAX_LOOKUP_CALLS = 25;
/** The most tools in a row of which each reads the next. */
export const MAX_CHAIN = 3;
