import type { Feature } from "../http/route.js";

export const content: Feature = { routes: [] };
