import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { failUnspoken, oweToCaller, UNSPOKEN_TASK } from "../../../workspace/channels/voice/owed.js";
import { onMessagePosted } from "../../../workspace/conversations/messages.js";
import type { Services } from "../../../workspace/services.js";
import type { Feature } from "../../http/route.js";

export const voice: Feature = {
  routes: [],
  start(services): void {
    onMessagePosted(services, oweToCaller);
    services.store.scheduler.handle(UNSPOKEN_TASK, (id) => failUnspoken(services, id));
  },
};

/** A phone call's is the only WebSocket that the server takes. Its code is loaded for the first call. */
export async function serveUpgrade(
  services: Services,
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): Promise<void> {
  const { acceptCall } = await import("./handshake.js");
  await acceptCall(services, request, socket, head);
}
