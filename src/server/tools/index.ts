import type { Feature } from "../http/route.js";

export const tools: Feature = { routes: [] };
