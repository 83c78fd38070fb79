import { FORGET_AUDIT_TASK, forgetOldEntries } from "../../workspace/audit/retention.js";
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
  async start(services): Promise<void> {
    const { scheduler, transaction } = services.store;
    scheduler.handle(FORGET_AUDIT_TASK, () => forgetOldEntries(services));
    await transaction((tx) => scheduler.wake(tx, FORGET_AUDIT_TASK, "all"));
  },
};
