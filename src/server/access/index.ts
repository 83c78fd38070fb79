import type { Feature } from "../http/route.js";

export const access: Feature = { routes: [] };
