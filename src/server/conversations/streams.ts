import { type ReplyEvent, streamQuery } from "../../protocol/api/messages.js";
import { type Caller, requirePermission } from "../../workspace/caller.js";
import { awaitReply } from "../../workspace/conversations/live/await-reply.js";
import { followConversation, followInbox } from "../../workspace/conversations/live/follow.js";
import type { Services } from "../../workspace/services.js";
import { authenticate } from "../access/authenticate.js";
import { type EventStream, openEventStream } from "../http/event-stream.js";
import { documentOf, problemOf } from "../http/problem-response.js";
import type { Http } from "../http/route.js";
import { checked } from "../http/serve-route.js";

const RECHECK_MS = 2000;

/** The answer to one stored message. It outlasts a stop, as its turn does. */
export function streamReply(services: Services, http: Http, conversationId: string, turnId: string): Response {
  const stream = openEventStream(http);
  const send = (event: ReplyEvent): void => stream.send(event);
  const streaming = awaitReply(services, conversationId, turnId, send).then(
    (reply) => send({ type: "done", reply }),
    (error) => send({ type: "error", problem: documentOf(problemOf(error, services.log, http.get("requestId"))) }),
  );
  services.lifetime.finish(streaming.finally(stream.end));
  return stream.response;
}

/** A browser that reconnects asks for the same URL, and says in a header how far it got. */
export function streamConversation(services: Services, http: Http, caller: Caller, id: string, from: number): Response {
  const { after } = checked(streamQuery, { after: http.req.header("last-event-id") ?? from });
  const stream = openReaderStream(services, http, caller);
  followConversation(services.store, id, after, stream);
  return stream.response;
}

export function streamInbox(services: Services, http: Http, caller: Caller): Response {
  const stream = openReaderStream(services, http, caller);
  followInbox(services.store, caller.workspaceId, stream);
  return stream.response;
}

/** A stream can stay open for days, so it ends when its reader is removed, signed out or given a lower role. */
function openReaderStream(services: Services, http: Http, { workspaceId }: Caller): EventStream {
  const stream = openEventStream(http, services.lifetime.stopping);
  async function recheck(): Promise<void> {
    const caller = await authenticate(services, http);
    requirePermission(caller, "conversation:read");
    if (caller.workspaceId !== workspaceId) stream.end();
  }
  // Whatever failed, the client connects again and is then told.
  const timer = setInterval(() => recheck().catch(stream.end), RECHECK_MS);
  stream.onClose(() => clearInterval(timer));
  return stream;
}
