import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { isSigned, SIGNATURE_HEADER } from "../../../channels/voice/signature.js";
import type { VoiceLink } from "../../../channels/voice/ticket.js";
import { RELAY_PATH, relayUrl } from "../../../channels/voice/twiml.js";
import { connect, findChannel } from "../../../workspace/channels/stored-channel.js";
import type { Services } from "../../../workspace/services.js";
import { serveSocket } from "./socket.js";

const PATH = new RegExp(`^/channels/voice/(ch_[0-9a-f]+)${RELAY_PATH}$`);
const FRAME_BYTES = 256 * 1024;

const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: FRAME_BYTES });

export async function acceptCall(
  services: Services,
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): Promise<void> {
  const { store, lifetime, log } = services;
  function refuse(status: number): void {
    log.info({ status }, "socket refused");
    const response = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n`;
    socket.end(response, () => socket.destroy());
  }

  if (lifetime.stopping.aborted) return refuse(503);
  const id = PATH.exec(request.url ?? "")?.[1];
  const row = id ? await findChannel(store.db, { id }) : undefined;
  if (row?.kind !== "voice") return refuse(404);
  const link = (await connect(services, row)).link as VoiceLink;
  const signature = String(request.headers[SIGNATURE_HEADER]);
  if (!isSigned(link.settings.auth_token ?? "", relayUrl(link), new URLSearchParams(), signature)) return refuse(403);
  sockets.handleUpgrade(request, socket, head, (opened) => lifetime.finish(serveSocket(services, row, link, opened)));
}
