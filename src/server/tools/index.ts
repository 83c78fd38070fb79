import type { Feature } from "../http/route.js";
import { definitionRoutes } from "./definitions.js";

export const tools: Feature = { routes: definitionRoutes };
