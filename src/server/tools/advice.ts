import { cardPreviewResultSchema, cardPreviewSchema, findingsSchema, toolDraftSchema } from "../../api/tools.js";
import { buildCard } from "../../call/card.js";
import { currentWorkspace } from "../../workspace/settings/current.js";
import { lintDraft } from "../../workspace/tools/lint.js";
import { readToolRow } from "../../workspace/tools/stored-tool.js";
import { type Route, route } from "../http/route.js";

export const adviceRoutes: Route[] = [
  route({
    method: "GET",
    path: "/tools/:name/lint",
    summary: "Say what is likely to go wrong with a tool",
    needs: "workspace:read",
    reply: findingsSchema,
    async handle({ services, caller, params }) {
      const { definition } = await readToolRow(services.store.db, caller.workspaceId, params.name);
      return lintDraft(services, caller, { tool: JSON.parse(definition), secrets: {} });
    },
  }),
  route({
    method: "POST",
    path: "/drafts/lint",
    summary: "Check a tool without saving it",
    needs: "agent:update",
    body: toolDraftSchema,
    reply: findingsSchema,
    handle: ({ services, caller, body }) => lintDraft(services, caller, body),
  }),
  route({
    method: "POST",
    path: "/drafts/card",
    summary: "Build a card from a sample response",
    needs: "agent:update",
    body: cardPreviewSchema,
    reply: cardPreviewResultSchema,
    async handle({ services, caller, body }) {
      const [primary = "en"] = (await currentWorkspace(services, caller.workspaceId)).settings.languages;
      return { card: buildCard(body.card, body.sample, { language: body.language ?? primary }) ?? null };
    },
  }),
];
