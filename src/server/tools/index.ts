import type { Feature } from "../http/route.js";
import { adviceRoutes } from "./advice.js";
import { auditRoutes } from "./audit.js";
import { callRoutes } from "./calls.js";
import { definitionRoutes } from "./definitions.js";
import { importRoutes } from "./imports.js";
import { revisionRoutes } from "./revisions.js";
import { secretRoutes } from "./secrets.js";

export const tools: Feature = {
  routes: [definitionRoutes, revisionRoutes, callRoutes, adviceRoutes, importRoutes, secretRoutes, auditRoutes].flat(),
};
