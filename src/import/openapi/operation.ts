import type { Json } from "../../protocol/json.js";
import type { ToolInput } from "../../tool/definition.js";
import { checkMethod, declareBodyType, type Input, parametersFor } from "../inputs.js";
import { toolName, type UniqueNames } from "../names.js";
import { readBody } from "./body.js";
import { listOf, type Node, textOf } from "./document.js";
import type { Field } from "./field.js";
import { fixValues } from "./fixed-values.js";
import { chooseInputs } from "./inputs.js";
import { declaredParameters, parameterFields } from "./parameters.js";
import { readPath } from "./path.js";
import { summarise } from "./prose.js";
import type { Reading } from "./reading.js";
import { chooseSecurity } from "./security.js";
import type { Server } from "./server.js";

const VERSION_PREFIX = /^(?:\/(?:api|rest|v\d+))+(?=\/.)/i;

/** One operation, where it stands in its document. */
export interface OperationSource {
  method: string;
  path: string;
  item: Node;
  operation: Node;
  server: Server;
}

/** Builds a tool that is valid by construction: checking each one afterwards would take longer than the import. */
export function toolFor(source: OperationSource, reading: Reading, names: UniqueNames): ToolInput {
  const { method, item, operation, server } = source;
  const { references, notes } = reading;
  checkMethod(method);
  const parameters = declaredParameters(item, operation, reading);
  const declared = parameterFields(parameters, reading);
  const path = readPath(source.path, declared, notes);
  const body = readBody(method, operation, parameters, declared, reading);
  const security = chooseSecurity(listOf(operation.security ?? references.document.security), server, references);
  const outside = declared.filter(({ location }) => location === "query" || location === "header");
  const { header, query, open } = fixValues(
    [...path.fields, ...outside, ...body.fields],
    path,
    security,
    server.hostname,
    notes,
  );
  const inputs = chooseInputs(open, reading);

  for (const note of [...server.notes, ...security.notes]) notes.add(note);
  if (operation.deprecated === true) notes.add("The document marks it as deprecated.");
  const id = textOf(operation.operationId);
  const tool: ToolInput = {
    name: names.claim(
      toolName(/[a-z]/i.test(id) ? id : `${method} ${source.path.replace(VERSION_PREFIX, "")}`, method),
    ),
    description: describe(source, notes),
    method,
    url:
      server.base +
      path.pieces.map((piece) => (typeof piece === "string" ? piece : `{${inputs.get(piece)?.name}}`)).join(""),
  };
  if (security.auth) tool.auth = security.auth;
  if (header.size > 0) tool.headers = Object.fromEntries(header) as ToolInput["headers"];
  if (query.size > 0) tool.query_params = Object.fromEntries(query) as ToolInput["query_params"];
  if (body.type) declareBodyType(tool, body.type, notes);
  if (body.indexedLists) tool.form_lists = "indexed";
  const template = templateFor(body.fields, inputs);
  if (template) tool.body_template = template;
  if (inputs.size > 0) tool.parameters = parametersFor([...inputs.values()]);
  return tool;
}

function describe({ method, path, item, operation }: OperationSource, notes: Set<string>): string {
  const summary = summarise(operation.summary) || summarise(item.summary);
  const detail = summarise(operation.description) || summarise(item.description);
  if (summary && detail && !detail.startsWith(summary))
    return `${summary}${summary.endsWith(".") ? "" : "."} ${detail}`;
  if (!summary && !detail) notes.add("The document does not describe it. Write when the assistant should call it.");
  return detail || summary || `${method} ${summarise(path.split("?", 1)[0])}`;
}

/** Only needed where a parameter is the whole body, or is not named as its key is. */
function templateFor(fields: Field[], inputs: Map<Field, Input>): Json | undefined {
  const placeholder = (field: Field): string => `{{args.${inputs.get(field)?.name}}}`;
  if (fields[0]?.whole) return inputs.has(fields[0]) ? placeholder(fields[0]) : undefined;
  if (fields.every((field) => (inputs.get(field) ?? field).name === field.name)) return undefined;
  return Object.fromEntries(
    fields.filter((field) => inputs.has(field)).map((field) => [field.name, placeholder(field)]),
  );
}
