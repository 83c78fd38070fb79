import type { Page, ProblemDocument } from "../api/common.js";
import type { Transport } from "../egress/transport.js";
import { isObject } from "../protocol/json.js";
import { parseJson } from "../protocol/parse-json.js";
import { Problem } from "../workspace/problem.js";

/** One request to a server's HTTP API. A refusal is thrown as a `Problem`. */
export type Api = <Reply>(method: string, path: string, body?: object) => Promise<Reply>;

const TIMEOUT_MS = 120_000;

export function connect(url: string, key: string, transport: Transport): Api {
  const base = `${url.replace(/\/+$/, "")}/api/v1`;
  return async <Reply>(method: string, path: string, body?: object): Promise<Reply> => {
    const response = await transport
      .fetch(base + path, {
        method,
        headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
        body: body && JSON.stringify(body),
        // A body holds secrets, which go to the server that was named and to no other.
        redirect: "manual",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      .catch((error: Error) => {
        throw new Error(`${url} could not be reached: ${((error.cause ?? error) as Error).message}.`);
      });
    const reply = parseJson(await response.text());
    if (response.status === 204 || (response.ok && isObject(reply))) return reply as Reply;
    if (!isObject(reply) || !reply.code) throw new Error(`${url} answered ${response.status}, and not as Splicebox.`);
    const { status, code, detail, issues } = reply as ProblemDocument;
    throw new Problem(status, code, detail, { issues });
  };
}

export async function listAll<Item>(api: Api, path: string): Promise<Item[]> {
  const items: Item[] = [];
  for (let query = ""; ; ) {
    const { data, next } = await api<Page<Item>>("GET", `${path}?limit=500${query}`);
    items.push(...data);
    if (next === null) return items;
    query = `&cursor=${encodeURIComponent(next)}`;
  }
}
