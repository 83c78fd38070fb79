import { request } from "undici";
import { z } from "zod";
import { toolsOf } from "./shop.mjs";

const CLIENTS = {
  undici: async (url) => (await request(url)).body.json(),
  fetch: async (url) => (await fetch(url)).json(),
};

/**
 * The shop's tools as a framework's user would write them, by default on undici's `request`, which is cheaper than `fetch`.
 * They sign nothing. `listener.onResult` is told of each result.
 */
export function peerTools({ apiUrl, tools, withWrite, client = "undici" }, listener = {}) {
  return toolsOf(tools, withWrite).map(({ name, description, path, id }) => ({
    name,
    description,
    schema: z.object({ [id.name]: z.string().describe(id.description) }),
    async run(args) {
      const data = await CLIENTS[client](`${apiUrl}${path}/${encodeURIComponent(args[id.name])}`);
      listener.onResult?.();
      return data;
    },
  }));
}
