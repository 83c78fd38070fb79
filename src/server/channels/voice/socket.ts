import type { WebSocket } from "ws";
import { type Frame, type OutgoingFrame, readFrame } from "../../../channels/voice/frames.js";
import type { VoiceLink } from "../../../channels/voice/ticket.js";
import type { ChannelRow } from "../../../workspace/channels/stored-channel.js";
import { admitCall } from "../../../workspace/channels/voice/admit.js";
import { Call } from "../../../workspace/channels/voice/call.js";
import type { Services } from "../../../workspace/services.js";

/** For the first frame, and for Twilio to close a socket that has been ended. */
const PATIENCE_MS = 5000;
/** Pings keep proxies from dropping a quiet socket, and each answer has the call checked for silence. */
const PING_MS = 5000;
const POLICY_VIOLATION = 1008;

/** Resolves when the socket has closed. */
export async function serveSocket(
  services: Services,
  row: ChannelRow,
  link: VoiceLink,
  socket: WebSocket,
): Promise<void> {
  const { lifetime, log } = services;
  const dropSoon = (): NodeJS.Timeout => setTimeout(() => socket.terminate(), PATIENCE_MS).unref();
  const unopened = dropSoon();
  const pinger = setInterval(() => socket.ping(), PING_MS);
  let call: Promise<Call | undefined> | undefined;

  function send(frame: OutgoingFrame): void {
    socket.send(JSON.stringify(frame));
    if (frame.type === "end") dropSoon();
  }

  async function open(frame: Frame): Promise<Call | undefined> {
    const admitted = frame.type === "setup" && (await admitCall(services, row, link, frame));
    if (!admitted) return void socket.close(POLICY_VIOLATION, "The ticket is missing, used or out of date.");
    clearTimeout(unopened);
    return new Call(services, link, admitted, send);
  }

  function fail(err: unknown): undefined {
    log.error({ err }, "a phone call failed");
    socket.terminate();
  }

  function receive(frame: Frame | undefined): void {
    // Its description can repeat what was said.
    if (frame?.type === "error") log.warn({ workspaceId: row.workspace_id }, "Twilio reported an error on a call");
    else if (frame && call) call.then((opened) => opened?.receive(frame)).catch(fail);
    else if (frame) call = open(frame).catch(fail);
  }

  function leave(): void {
    if (call) call.then((opened) => opened?.leave()).catch(fail);
    else socket.terminate();
  }

  socket.on("message", (data) => receive(readFrame(data.toString())));
  socket.on("pong", () => call?.then((opened) => opened?.checkSilence()).catch(fail));
  socket.on("error", ({ message }) => log.warn({ workspaceId: row.workspace_id, message }, "a call's socket broke"));
  lifetime.stopping.addEventListener("abort", leave);
  if (lifetime.stopping.aborted) leave();
  await new Promise((closed) => socket.once("close", closed));
  lifetime.stopping.removeEventListener("abort", leave);
  clearTimeout(unopened);
  clearInterval(pinger);
  (await call)?.close();
}
