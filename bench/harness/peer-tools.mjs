import { request } from "undici";
import { z } from "zod";
import { REFUND_TOOLS, toolsOf } from "./shop.mjs";

const CLIENTS = {
  undici: async (url, method) => (await request(url, { method })).body.json(),
  fetch: async (url, method) => (await fetch(url, { method })).json(),
};

/**
 * The shop's tools as a framework's user would write them, by default on undici's `request`, which is cheaper than `fetch`.
 * They sign nothing. `listener.onResult` is told of each result. A write waits for `listener.onApproval`, which costs
 * less than any framework's own way to pause.
 */
export function peerTools({ apiUrl, tools, withWrite, refunds, client = "undici" }, listener = {}) {
  return (refunds ? REFUND_TOOLS : toolsOf(tools, withWrite)).map(
    ({ name, description, method = "GET", path, id }) => ({
      name,
      description,
      schema: z.object({ [id.name]: z.string().describe(id.description) }),
      async run(args) {
        if (method === "POST") await listener.onApproval();
        const data = await CLIENTS[client](`${apiUrl}${path}/${encodeURIComponent(args[id.name])}`, method);
        listener.onResult?.();
        return data;
      },
    }),
  );
}
