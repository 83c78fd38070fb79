import type { Feature } from "../http/route.js";
import { agentRoutes } from "./agents.js";
import { eventRoutes } from "./events.js";
import { knowledgeRoutes } from "./knowledge.js";
import { screenRoutes } from "./screens.js";
import { webhookRoutes } from "./webhooks.js";

export const content: Feature = {
  routes: [...agentRoutes, ...screenRoutes, ...eventRoutes, ...knowledgeRoutes, ...webhookRoutes],
};
