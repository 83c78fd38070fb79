export { type CurlImport, importCurl } from "./curl/index.js";
export type { CurlRequest } from "./curl/request.js";
export { ImportError } from "./import-error.js";
export { type ImportedOperation, importOpenApi, type OpenApiImport, type OpenApiOptions } from "./openapi/index.js";
