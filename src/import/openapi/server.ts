import { Inexpressible } from "../import-error.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";

/** Where requests go. `base` has no trailing slash. */
export interface Server {
  base: string;
  hostname: string;
  notes: string[];
}

/** Gives nothing unless the text is a whole HTTP address. */
export function serverAt(address: string, relativeTo?: string): Server | undefined {
  const url = address.length > 2000 || /[{}]/.test(address) ? null : URL.parse(address, relativeTo);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const notes = url.username || url.password || url.search ? [LEFT_OUT] : [];
  return { base: url.origin + url.pathname.replace(/(?<!\/)\/+$/, ""), hostname: url.hostname, notes };
}

const LEFT_OUT = "The user name, password or query in the server's address was left out. Put credentials in auth.";

/** The first of an OpenAPI 3 `servers` list that is called over HTTPS, or else the first that can be called. */
export function chooseServer(servers: unknown[], documentUrl: string | undefined): Server {
  const entries = servers.length > 0 ? servers.slice(0, 20).map(nodeOf) : [{ url: "/" }];
  const usable = entries.flatMap((entry) => filled(entry, documentUrl) ?? []);
  const chosen = usable.find(({ base }) => base.startsWith("https:")) ?? usable[0];
  if (!chosen) {
    const path = pathOf(servers);
    const ending = path && ` that ends in ${path}`;
    throw new Inexpressible(`The document does not give its server's whole address. Give a base URL${ending}.`);
  }
  if (usable.length > 1) chosen.notes.push(`The document lists several servers; ${chosen.base} was taken.`);
  return chosen;
}

/** A base URL replaces the document's path too, which someone who gives only a host may not expect. */
export function replacing(servers: unknown[], given: Server): Server {
  const path = pathOf(servers);
  if (!path || new URL(given.base).pathname !== "/") return given;
  const note = `The document's server ends in ${path}, and the base URL does not. If calls get a 404, use ${given.base}${path}.`;
  return { ...given, notes: [...given.notes, note] };
}

function pathOf([first]: unknown[]): string {
  const server = filled(nodeOf(first), "https://host.invalid");
  return server ? new URL(server.base).pathname.replace(/^\/$/, "") : "";
}

/** Swagger 2.0's `schemes`, `host` and `basePath`, as a `servers` list. */
export function swaggerServers({ host, basePath, schemes }: Node): Node[] {
  const scheme = listOf(schemes).includes("http") && !listOf(schemes).includes("https") ? "http" : "https";
  const origin = textOf(host) && `${scheme}://${textOf(host).replace(/^https?:\/\/|\/$/g, "")}`;
  return [{ url: `${origin}/${textOf(basePath).replace(/^\//, "")}` }];
}

function filled({ url, variables }: Node, documentUrl: string | undefined): Server | undefined {
  const used = new Set<string>();
  const address = textOf(url)
    .slice(0, 2001)
    .replace(/\{([^{}]*)\}/g, (slot, name) => {
      const variable = nodeOf(nodeOf(variables)[name]);
      used.add(name);
      const value = variable.default ?? listOf(variable.enum)[0];
      return value === undefined ? slot : textOf(value).slice(0, 2001);
    });
  const server = serverAt(address.startsWith("//") ? `https:${address}` : address, documentUrl);
  if (used.size > 0) server?.notes.push(`The server's variables (${[...used].join(", ")}) have their default values.`);
  return server;
}
