import type { ChannelKind } from "../../api/channels.js";
import type { Adapter } from "../../channels/adapter.js";
import type { Services } from "../services.js";

/** Each is loaded when it is first needed. */
const ADAPTERS: Record<ChannelKind, (services: Services) => Promise<Adapter<unknown, unknown>>> = {
  email: async (services) => (await import("./email/adapter.js")).emailAdapter(services),
  whatsapp: async () => (await import("../../channels/whatsapp/index.js")).whatsapp,
  instagram: async () => (await import("../../channels/instagram/index.js")).instagram,
  voice: async () => (await import("../../channels/voice/index.js")).voice,
};

export function isChannelKind(name: string): name is ChannelKind {
  return Object.hasOwn(ADAPTERS, name);
}

export function adapterFor(services: Services, kind: ChannelKind): Promise<Adapter> {
  return ADAPTERS[kind](services);
}
