import type { Socket } from "node:net";
import { addAbortSignal } from "node:stream";
import type { Sockets } from "../../egress/connector.js";
import type { MailServer } from "./settings.js";

export const TIMEOUT_MS = 20_000;

/** Connects under the egress policy. The mail libraries are handed this socket, and never resolve or dial themselves. */
export async function reach(sockets: Sockets, { url, stopping }: MailServer): Promise<Socket> {
  const socket = await sockets.open(url, AbortSignal.timeout(TIMEOUT_MS));
  if (stopping) addAbortSignal(stopping, socket);
  // The library hears of an error by its own listener, or by the close that follows.
  return socket.on("error", () => {});
}
