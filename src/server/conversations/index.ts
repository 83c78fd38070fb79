import type { Feature } from "../http/route.js";

export const conversations: Feature = { routes: [] };
