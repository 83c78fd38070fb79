import type { Json } from "./json.js";

export type JsonType = "string" | "number" | "integer" | "boolean" | "array" | "object" | "null";

/** The JSON Schema keywords that Splicebox reads. Others are kept, and enforced on arguments. */
export interface JsonSchema {
  type?: JsonType | JsonType[];
  description?: string;
  enum?: Json[];
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  default?: Json;
  "x-in"?: "query" | "body" | "path" | "header";
  "x-grounding"?: "exact" | "free" | "off";
  [keyword: string]: unknown;
}

/** A tool's inputs, as a model sees them. */
export interface ParametersSchema extends JsonSchema {
  type: "object";
  properties: Record<string, JsonSchema>;
  required: string[];
}
