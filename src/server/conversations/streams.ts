import { type Reply, type ReplyEvent, streamQuery } from "../../api/messages.js";
import { awaitReply } from "../../workspace/conversations/live/await-reply.js";
import { followConversation } from "../../workspace/conversations/live/follow.js";
import type { Services } from "../../workspace/services.js";
import { openEventStream } from "../http/event-stream.js";
import { documentOf, problemOf } from "../http/problem-response.js";
import type { Http } from "../http/route.js";
import { checked } from "../http/serve-route.js";

/** The answer to one stored message. It outlasts a stop, as its turn does. `show` gives what the reader may see of it. */
export function streamReply(
  services: Services,
  http: Http,
  conversationId: string,
  turnId: string,
  show = (reply: Reply): Reply => reply,
): Response {
  const stream = openEventStream(http);
  const send = (event: ReplyEvent): void => stream.send(event);
  const streaming = awaitReply(services, conversationId, turnId, send).then(
    (reply) => send({ type: "done", reply: show(reply) }),
    (error) => send({ type: "error", problem: documentOf(problemOf(error, services.log, http.get("requestId"))) }),
  );
  services.lifetime.finish(streaming.finally(stream.end));
  return stream.response;
}

/** A browser that reconnects asks for the same URL, and says in a header how far it got. */
export function streamConversation(services: Services, http: Http, id: string, from: number): Response {
  const { after } = checked(streamQuery, { after: http.req.header("last-event-id") ?? from });
  const stream = openEventStream(http, services.lifetime.stopping);
  followConversation(services.store, id, after, stream);
  return stream.response;
}
