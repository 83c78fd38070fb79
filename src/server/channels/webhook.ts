import { storeEvents } from "../../workspace/channels/inbound/store-events.js";
import { connect, findChannel } from "../../workspace/channels/stored-channel.js";
import { notFound } from "../../workspace/problem.js";
import type { Services } from "../../workspace/services.js";
import { readBytes } from "../http/body.js";
import type { Http } from "../http/route.js";

export const WEBHOOK_PATH = "/channels/:kind/:id{ch_[0-9a-f]+}/*";

/** Verify, store, acknowledge. The answer to the visitor comes from the queue. */
export async function serveWebhook(services: Services, http: Http): Promise<Response> {
  const { kind, id = "" } = http.req.param();
  const row = await findChannel(services.store.db, { id });
  if (!row || row.kind !== kind) throw notFound("channel");
  const { adapter, link } = await connect(services, row);
  const { incoming } = http.env;
  const answer = await adapter.webhook(link, {
    method: http.req.method,
    path: http.req.path.slice(`/channels/${kind}/${id}`.length),
    search: /\?.*/.exec(incoming.url ?? "")?.[0] ?? "",
    header: (name) => http.req.header(name),
    body: await readBytes(incoming, services.settings.limits[adapter.bodyLimit ?? "webhook_bytes"]),
  });
  const { status, body, type = "text/plain; charset=utf-8", events = [] } = answer;
  await storeEvents(services, row, events);
  return new Response(body, { status, headers: { "content-type": type, "cache-control": "no-store" } });
}
