import type { ChannelEvent } from "../../../channels/events.js";
import type { Services } from "../../services.js";
import { takeBounce } from "./bounce.js";
import { takeEcho } from "./echo.js";
import { takeMessage } from "./message.js";
import { markHandled } from "./store-events.js";

/** Handles the oldest event in a lane. Each kind is safe to take twice, and gives a time if it is too early for it. */
export async function handleNextEvent(services: Services, lane: string): Promise<number | undefined> {
  const { db, vault, now } = services.store;
  const waiting = db.selectFrom("channel_events").selectAll().where("lane", "=", lane);
  const [row, next] = await waiting.orderBy("position").limit(2).execute();
  if (!row?.sealed) return undefined;
  const event: ChannelEvent = JSON.parse(vault.open("channel_events", row.id, row.sealed));
  const later = await (event.type === "message"
    ? takeMessage(services, row, event, next !== undefined)
    : event.type === "echo"
      ? takeEcho(services, row, event)
      : takeBounce(services, row, event));
  if (later !== undefined) return later;
  await markHandled(db, row);
  return next && now();
}
