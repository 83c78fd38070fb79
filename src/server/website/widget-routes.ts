import {
  dueRulesSchema,
  proactiveReplySchema,
  proactiveRequestSchema,
  type WidgetRequest,
  widgetMessageSchema,
  widgetRequestSchema,
  widgetStreamSchema,
} from "../../api/website.js";
import { followVisit } from "../../workspace/channels/website/follow.js";
import { runRule } from "../../workspace/channels/website/proactive.js";
import { rulesAt } from "../../workspace/channels/website/proactive-rules.js";
import { admitVisit, countMessage, type Visit } from "../../workspace/channels/website/site.js";
import { receiveMessage } from "../../workspace/conversations/receive.js";
import { leaveThread } from "../../workspace/conversations/sender.js";
import { Problem } from "../../workspace/problem.js";
import { perServer, type Services } from "../../workspace/services.js";
import { streamReply } from "../conversations/streams.js";
import { clientAddress } from "../http/client-address.js";
import { type EventStream, openEventStream } from "../http/event-stream.js";
import { type Http, type Route, route } from "../http/route.js";

const STREAMS_OF_A_BROWSER = 20;

const openStreams = perServer(() => new Map<string, number>());

async function admit<Body extends WidgetRequest>(request: {
  services: Services;
  http: Http;
  params: { agent: string };
  body: Body;
}): Promise<[Visit, Omit<Body, "session" | "token">]> {
  const { services, http, params } = request;
  const { session, token, ...rest } = request.body;
  const from = { origin: http.req.header("origin"), address: clientAddress(services, http) };
  return [
    await admitVisit(services, { publicId: params.agent, session, token, user_token: rest.user_token, ...from }),
    rest,
  ];
}

function openCounted(services: Services, http: Http, session: string): EventStream {
  const streams = openStreams(services);
  const count = (more: number): number => (streams.get(session) ?? 0) + more;
  if (count(1) > STREAMS_OF_A_BROWSER)
    throw new Problem(429, "rate_limited", "This browser has too many streams open.", { retryAfterMs: 5000 });
  streams.set(session, count(1));
  const stream = openEventStream(http, services.lifetime.stopping);
  stream.onClose(() => (count(-1) > 0 ? streams.set(session, count(-1)) : streams.delete(session)));
  return stream;
}

/** What the widget calls, under `/widget`. They take no cookie and no key: the body says who is asking. */
export const widgetRoutes: Route[] = [
  route({
    method: "POST",
    path: "/:agent/stream",
    summary: "Follow what the visitor may see",
    needs: "open",
    body: widgetStreamSchema,
    handle: async (request) => {
      const { services, http, body } = request;
      const [visit, asked] = await admit(request);
      return (await followVisit(services, visit, asked, () => openCounted(services, http, body.session))).response;
    },
  }),
  route({
    method: "POST",
    path: "/:agent/messages",
    summary: "Send a message or an approval, and stream the answer if one is owed",
    needs: "open",
    body: widgetMessageSchema,
    handle: async (request) => {
      const { services, http } = request;
      const [visit, message] = await admit(request);
      await countMessage(services, visit);
      const { conversationId, turnId } = await receiveMessage(services, visit.arrival, message);
      // A question names tools and parameters, which are the owner's.
      return turnId
        ? streamReply(services, http, conversationId, turnId, ({ asked: _, ...reply }) => reply)
        : undefined;
    },
  }),
  route({
    method: "POST",
    path: "/:agent/page",
    summary: "List the proactive rules of a page",
    needs: "open",
    body: widgetRequestSchema,
    reply: dueRulesSchema,
    handle: async (request) => {
      const [{ workspace }, setting] = await admit(request);
      const rules = await rulesAt(request.services, workspace, setting);
      return { rules: rules.map(({ id, delay_seconds }) => ({ id, delay_seconds })) };
    },
  }),
  route({
    method: "POST",
    path: "/:agent/proactive",
    summary: "Run a proactive rule",
    needs: "open",
    body: proactiveRequestSchema,
    reply: proactiveReplySchema,
    handle: async (request) => {
      const [visit, asked] = await admit(request);
      await countMessage(request.services, visit);
      return { message_id: (await runRule(request.services, visit, asked)) ?? null };
    },
  }),
  route({
    method: "POST",
    path: "/:agent/reset",
    summary: "Close the browser's conversation",
    needs: "open",
    body: widgetRequestSchema,
    handle: async (request) => leaveThread(request.services, (await admit(request))[0].arrival),
  }),
];
