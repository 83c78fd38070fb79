import type { Json } from "../../protocol/json.js";
import type { ToolInput } from "../../tool/definition.js";

import { KNOWN_TOKEN } from "../credentials.js";
import { Inexpressible } from "../import-error.js";
import { checkMethod, parametersFor } from "../inputs.js";
import { addBody } from "./body.js";
import { Draft } from "./draft.js";
import { addHeaders } from "./headers.js";
import { addQuery } from "./pairs.js";
import { addPath } from "./path.js";
import type { CurlRequest } from "./request.js";

export interface CurlTool {
  tool: ToolInput;
  /** The arguments that make the tool repeat the request. */
  example: Record<string, Json>;
  /** The credentials that the command held, under the names that the tool uses. */
  secrets: Record<string, string>;
}

export function toolFor(request: CurlRequest, notes: Set<string>): CurlTool {
  const method = request.method.toUpperCase();
  checkMethod(method);
  const url = URL.parse(request.url);
  if (!url || /[${}<>]/.test(url.host)) {
    throw new Inexpressible("The URL's host is a variable or is not valid. Write the address out.");
  }
  if (!/^https?:$/.test(url.protocol)) throw new Inexpressible("A tool can only call an HTTP address.");
  if (request.body && (method === "GET" || method === "HEAD")) {
    throw new Inexpressible(`A tool's ${method} has no body. Add -G to send the values in the query.`);
  }

  const draft = new Draft(url, notes);
  addHeaders(draft, request.headers);
  const { path, name } = addPath(draft, url.pathname, method);
  const query = addQuery(draft, url.search.slice(1));
  const description = `${name.charAt(0).toUpperCase()}${name.slice(1).replaceAll("_", " ")}.`;
  const tool: ToolInput = { name, description, method, url: url.origin + path + query };
  if (draft.auth) tool.auth = draft.auth;
  if (draft.headers.size > 0) tool.headers = Object.fromEntries(draft.headers);
  if (draft.query.size > 0) tool.query_params = Object.fromEntries(draft.query);
  if (request.body) addBody(draft, tool, request.body, request.headers["content-type"] ?? "application/json");
  else if (method.startsWith("P")) notes.add(`The command has no body, and a tool's ${method} sends {}.`);
  if (draft.inputs.length > 0) tool.parameters = parametersFor(draft.inputs);

  checkForCredentials(tool, draft);
  notes.add("The description is a guess from the URL. Write when the assistant should call this tool.");
  return { tool, example: Object.fromEntries(draft.example), secrets: Object.fromEntries(draft.secrets) };
}

function checkForCredentials(tool: ToolInput, draft: Draft): void {
  const { url, headers, query_params, body_template, parameters } = tool;
  const written = JSON.stringify([url, headers, query_params, body_template, parameters]);
  const reused = JSON.stringify([url.slice(url.indexOf("/", 8)), Object.values(headers ?? {})]);
  if (written.search(KNOWN_TOKEN) >= 0 || draft.repeatsSecret(reused.replace(/\{[\w.]+\}/g, ""))) {
    throw new Inexpressible("A credential stands where a tool cannot hold a secret. Remove it from the command.");
  }
}
