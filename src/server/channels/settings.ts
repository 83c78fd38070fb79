import type { z } from "zod";
import {
  CHANNEL_KINDS,
  CHANNEL_SETTINGS,
  type ChannelKind,
  type ChannelSettings,
  channelSchema,
  channelTestSchema,
} from "../../api/channels.js";
import { pageOf, seenQuery } from "../../api/common.js";
import { deleteChannel, listChannels, saveChannel, testChannel } from "../../workspace/channels/manage.js";
import { readChannel, showChannel } from "../../workspace/channels/stored-channel.js";
import { type Route, route } from "../http/route.js";

function routesOf(kind: ChannelKind): Route[] {
  const path = `/channels/${kind}` as const;
  const settings: z.ZodType<ChannelSettings> = CHANNEL_SETTINGS[kind];
  return [
    route({
      method: "GET",
      path,
      summary: `Get the ${kind} channel`,
      needs: "workspace:read",
      reply: channelSchema,
      handle: async ({ services, caller }) =>
        showChannel(services, await readChannel(services.store.db, caller.workspaceId, kind)),
    }),
    route({
      method: "PUT",
      path,
      summary: `Connect the ${kind} channel, or replace its settings`,
      needs: "workspace:manage",
      query: seenQuery,
      body: settings,
      reply: channelSchema,
      handle: ({ services, caller, query, body }) => saveChannel(services, caller, kind, body, query.seen),
    }),
    route({
      method: "DELETE",
      path,
      summary: `Disconnect the ${kind} channel`,
      needs: "workspace:manage",
      handle: ({ services, caller }) => deleteChannel(services, caller, kind),
    }),
    route({
      method: "POST",
      path: `${path}/test`,
      summary: `Try the ${kind} channel's saved settings, without sending a message`,
      needs: "workspace:manage",
      reply: channelTestSchema,
      handle: ({ services, caller }) => testChannel(services, caller, kind),
    }),
  ];
}

export const settingsRoutes: Route[] = [
  route({
    method: "GET",
    path: "/channels",
    summary: "List the connected channels",
    needs: "workspace:read",
    reply: pageOf(channelSchema),
    handle: ({ services, caller }) => listChannels(services, caller.workspaceId),
  }),
  ...CHANNEL_KINDS.flatMap(routesOf),
];
