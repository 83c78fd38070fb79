import type { Feature } from "../http/route.js";
import { inboxRoutes } from "./inbox.js";
import { messageRoutes } from "./messages.js";
import { recordRoutes } from "./records.js";
import { teamRequestRoutes } from "./team-requests.js";
import { visitorRoutes } from "./visitors.js";

export const conversations: Feature = {
  routes: [...inboxRoutes, ...messageRoutes, ...teamRequestRoutes, ...recordRoutes, ...visitorRoutes],
};
