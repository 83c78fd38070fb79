import { isObject } from "../../protocol/json.js";
import type { ToolInput } from "../../tool/definition.js";
import { attempt, ImportError, Inexpressible } from "../import-error.js";
import { UniqueNames } from "../names.js";
import { listOf, type Node, nodeOf, readDocument } from "./document.js";
import { createFlatten } from "./flatten.js";
import { toolFor } from "./operation.js";
import type { Reading } from "./reading.js";
import { References } from "./references.js";
import { chooseServer, replacing, type Server, serverAt, swaggerServers } from "./server.js";

export interface OpenApiOptions {
  /** Replaces the document's servers. */
  baseUrl?: string;
  /** Where the document came from, for servers that it gives relative to itself. */
  documentUrl?: string;
}

/** It has a `tool`, or else a `problem` that says why not. */
export interface ImportedOperation {
  method: string;
  path: string;
  tool?: ToolInput;
  problem?: string;
  notes: string[];
}

export interface OpenApiImport {
  operations: ImportedOperation[];
  /** What was lost outside any one operation. */
  notes: string[];
}

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace|query)$/i;
const MAX_OPERATIONS = 50_000;

/** Reads a Swagger 2.0 or OpenAPI 3 document, in JSON or YAML. It fetches nothing. */
export async function importOpenApi(
  text: string,
  { baseUrl, documentUrl }: OpenApiOptions = {},
): Promise<OpenApiImport> {
  const given = baseUrl === undefined ? undefined : serverAt(baseUrl.trim());
  if (baseUrl !== undefined && !given) throw new ImportError("Write the base URL whole, like https://api.shop.example");
  const document = await readDocument(text);
  const references = new References(document);
  const flatten = createFlatten(references);
  const shared: Reading["shared"] = new Map();
  const names = new UniqueNames();
  const result: OpenApiImport = { operations: [], notes: [] };

  const usual = document.swagger ? swaggerServers(document) : listOf(document.servers);
  const chosen = new Map<unknown[], Server>();
  function serverFor(operation: Node, item: Node): Server {
    const servers = ([operation.servers, item.servers].find((list) => listOf(list).length > 0) as unknown[]) ?? usual;
    const server = chosen.get(servers) ?? (given ? replacing(servers, given) : chooseServer(servers, documentUrl));
    chosen.set(servers, server);
    return server;
  }

  for (const [path, entry] of Object.entries(nodeOf(document.paths))) {
    if (path.startsWith("x-")) continue;
    references.startOperation();
    const item = attempt(() => pathItem(entry, references));
    if (item instanceof Inexpressible) {
      result.notes.push(`${path} was skipped. ${item.message}`);
      continue;
    }
    for (const key of Object.keys(item).filter((key) => METHOD.test(key))) {
      if (result.operations.length === MAX_OPERATIONS) throw new ImportError("The document has over 50,000 operations");
      references.startOperation();
      const method = key.toUpperCase();
      const notes = new Set<string>();
      const tool = attempt(() => {
        if (!isObject(item[key])) throw new Inexpressible("The document says nothing about it.");
        const operation = references.follow(item[key]);
        const source = { method, path, item, operation, server: serverFor(operation, item) };
        return toolFor(source, { references, flatten, shared, notes }, names);
      });
      result.operations.push(
        tool instanceof Inexpressible
          ? { method, path, problem: tool.message, notes: [] }
          : { method, path, tool, notes: [...notes] },
      );
    }
  }
  return result;
}

function pathItem(entry: unknown, references: References): Node {
  const target = references.follow(entry);
  references.spend(Object.keys(target).length);
  return target === entry ? target : { ...target, ...nodeOf(entry) };
}
