import { MAX_PARAMETERS } from "../../tool/limits.js";
import { Inexpressible } from "../import-error.js";
import { essenceOf, FORM_TYPE, isJsonType, MULTIPART_TYPE } from "../inputs.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import type { Field } from "./field.js";
import { typesOf } from "./flatten.js";
import { propertyFields } from "./parameters.js";
import type { Reading } from "./reading.js";
import { describeBroken } from "./references.js";

export interface Body {
  fields: Field[];
  /** Its media type. */
  type?: string;
  indexedLists?: boolean;
}

const FILE_UPLOAD = "It uploads a file, which a tool cannot do.";

/** `others` are the fields already found, which include Swagger 2.0's form fields. */
export function readBody(method: string, operation: Node, parameters: Node[], others: Field[], reading: Reading): Body {
  const { references, flatten, notes } = reading;
  const inForm = others.filter(({ location }) => location === "body");
  const formFields = inForm.length > 1 ? [...new Map(inForm.map((field) => [field.name, field])).values()] : inForm;
  const request = operation.requestBody
    ? references.follow(operation.requestBody)
    : swaggerBody(parameters, formFields, listOf(operation.consumes ?? references.document.consumes));
  const content = nodeOf(request?.content);
  const offered = Object.keys(content);
  references.spend(offered.length);
  if (!request || offered.length === 0) return { fields: [] };

  const written = offered.reduce((best, type) => (rankOf(type) > rankOf(best) ? type : best));
  const media = nodeOf(content[written]);
  const schema = flatten(media.schema);
  if (typeof schema.$ref === "string") throw new Inexpressible(describeBroken(schema.$ref));
  const fields = formFields.length > 0 ? formFields : propertyFields(schema, "body", true, reading);

  if (method === "GET" || method === "HEAD") {
    const needed = request.required === true && (fields.length === 0 || fields.some(({ required }) => required));
    if (needed) throw new Inexpressible(`It needs a body, and a tool's ${method} has none.`);
    notes.add(`The optional body was left out: a tool's ${method} has none.`);
    return { fields: [] };
  }
  // With no other field required, the file is what the operation is for.
  const isUpload =
    rankOf(written) <= 1 && fields.some((field) => isFile(field.schema)) && !fields.some(({ required }) => required);
  if (isFile(schema) || isUpload) {
    throw new Inexpressible(FILE_UPLOAD);
  }
  if (rankOf(written) === 0) {
    throw new Inexpressible(`Its body is ${essenceOf(written).slice(0, 100)}, and a tool sends JSON or a form.`);
  }

  const type = written.includes("*") ? "application/json" : written;
  if (!isJsonType(essenceOf(type))) return { type, ...formBody(fields, nodeOf(media.encoding), schema, notes) };
  const types = typesOf(schema);
  const required = [...others, ...fields].filter((field) => field.required).length;
  if (fields.length > 0 && types.includes("object") && required <= MAX_PARAMETERS) {
    if (schema.additionalProperties) notes.add("The body also takes keys that the document does not list.");
    return { type, fields };
  }
  // An object with no properties that may be sent is the `{}` that a tool sends anyway.
  const isEmpty = schema.additionalProperties === false || (schema.properties && !schema.additionalProperties);
  if (fields.length === 0 && isEmpty && types.includes("object")) return { type, fields };
  const name = types.length === 1 && types[0] === "array" ? "items" : "body";
  const needed = request.required === true || !(types.length === 0 || types.includes("object"));
  const { description } = request;
  return { type, fields: [{ name, location: "body", required: needed, schema, description, whole: true }] };
}

function formBody(all: Field[], encoding: Node, schema: Node, notes: Set<string>): Body {
  if (all.some(({ required, schema }) => required && isFile(schema))) throw new Inexpressible(FILE_UPLOAD);
  const fields = all.filter((field) => !isFile(field.schema));
  if (fields.length < all.length) notes.add("Its optional file was left out, since a tool cannot upload one.");
  if (all.length === 0 && !schema.properties) notes.add("The document does not list the form's fields. Add them.");
  let indexedLists = false;
  for (const field of fields.filter(({ schema }) => typesOf(schema).includes("array"))) {
    const { style, explode } = nodeOf(encoding[field.name]);
    indexedLists ||= style === "deepObject";
    field.commaSeparated ||= explode === false;
  }
  return { fields, indexedLists };
}

/** Swagger 2.0's body or form parameters, as a request body. */
function swaggerBody(parameters: Node[], formFields: Field[], consumes: unknown[]): Node | undefined {
  const body = parameters.find((parameter) => parameter.in === "body");
  if (!body && formFields.length === 0) return undefined;
  const listed = consumes.slice(0, 50).map(textOf);
  const fitting = body ? listed : listed.filter((type) => /form/i.test(type));
  const types = fitting.length > 0 ? fitting : [body ? "application/json" : FORM_TYPE];
  const content = Object.fromEntries(types.map((type) => [type, { schema: body?.schema }]));
  return {
    content,
    required: body ? body.required : formFields.some(({ required }) => required),
    description: body?.description,
  };
}

/** Higher is better, and 0 is a type that a tool cannot send. */
function rankOf(mediaType: string): number {
  const essence = essenceOf(mediaType);
  if (essence === "application/json") return 5;
  if (essence === "*/*" || essence === "application/*" || essence === "application/*+json") return 4;
  if (essence === FORM_TYPE) return 3;
  return isJsonType(essence) ? 2 : Number(essence === MULTIPART_TYPE);
}

function isFile(schema: Node): boolean {
  const { type, format, contentMediaType } = schema.items ? nodeOf(schema.items) : schema;
  return type === "file" || format === "binary" || contentMediaType === "application/octet-stream";
}
