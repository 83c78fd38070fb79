import type { Link, Upkeep } from "../adapter.js";
import { textAt } from "../meta/fields.js";
import { callGraph } from "../meta/graph.js";
import type { MetaSettings } from "../meta/settings.js";

const DAY_MS = 86_400_000;
const RENEW_EVERY_MS = 7 * DAY_MS;

/** A token lasts 60 days, and can be swapped for a new one once it is a day old. `state` is when to do that next. */
export async function renewToken(link: Link<MetaSettings>, { state, save }: Upkeep): Promise<number> {
  if (typeof state !== "number") return save({ state: link.now() + DAY_MS }).then(() => DAY_MS);
  if (state > link.now()) return state - link.now();
  const query = new URLSearchParams({ grant_type: "ig_refresh_token", access_token: link.settings.access_token });
  const { answer, failure } = await callGraph(link, `/refresh_access_token?${query}`);
  const access_token = textAt(answer, "access_token");
  if (access_token) {
    await save({ secrets: { access_token }, state: link.now() + RENEW_EVERY_MS, fault: null });
    return RENEW_EVERY_MS;
  }
  if (failure?.isFault) await save({ fault: failure.error });
  return DAY_MS;
}
