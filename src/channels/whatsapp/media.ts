import type { Json } from "../../protocol/json.js";
import type { Link } from "../adapter.js";
import { textAt } from "../meta/fields.js";
import { callGraph, requestWithToken } from "../meta/graph.js";
import type { MetaSettings } from "../meta/settings.js";

const GRAPH = "https://graph.facebook.com";
const MEDIA_ORIGIN = "https://lookaside.fbsbx.com";

/** A media id leads to a short-lived address, which also wants the token. */
export async function downloadMedia(link: Link<MetaSettings>, mediaId: Json, maxBytes: number): Promise<Buffer> {
  const { answer, failure } = await callGraph(link, String(mediaId));
  const url = URL.parse(textAt(answer, "url") ?? "");
  if (!url) throw new Error(failure?.error ?? "Meta gave no address for it.");
  const { origin } = new URL(link.settings.api_url);
  if (url.origin !== origin && !(origin === GRAPH && url.origin === MEDIA_ORIGIN))
    throw new Error(`It is kept at ${url.host}, where the access token may not go.`);
  const { error, response } = await requestWithToken(link, url, maxBytes);
  if (error) throw error;
  if (response.status !== 200) throw new Error(`Meta answered ${response.status}.`);
  if (response.truncated) throw new Error(`It is over the limit of ${maxBytes} bytes.`);
  return response.body;
}
