import type { SavedSet } from "../../../../../src/api/imports.js";
import type { ToolView } from "../../../../../src/api/tools.js";
import { api, path } from "../../../api/client.js";
import { ApiError } from "../../../api/error.js";
import { refresh } from "../../../api/queries.js";
import { confirm } from "../../../kit/confirm.js";
import type { Draft } from "../draft.js";
import { requireNewSecrets } from "../new-secrets.js";
import { bodyOf } from "../secrets.js";

const DELETED = {
  title: "This tool was deleted meanwhile",
  text: "It can be created again from the form. Its stored credentials went with it.",
  action: "Create it again",
};

/** Saved as a set of one, which stores the tool and its new secrets together or not at all. */
export async function createTool(draft: Draft): Promise<ToolView> {
  const { tool, secrets } = bodyOf(draft);
  requireNewSecrets(tool, secrets);
  try {
    const { tools } = await api<SavedSet>("POST", "/imports/tools", { body: { tools: [tool], secrets } });
    return tools[0] as ToolView;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "name_taken") await refresh("/secrets");
    const issues = error.issues.map((issue) => ({ ...issue, path: issue.path.replace(/^tools\.0\.?/, "") }));
    throw new ApiError({ ...error, detail: error.message, issues });
  }
}

export async function replaceTool(draft: Draft): Promise<ToolView> {
  const { tool, secrets } = bodyOf(draft);
  requireNewSecrets(tool, secrets);
  try {
    return await api<ToolView>("PUT", path`/tools/${tool.name ?? ""}`, { body: { ...tool, secrets } });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404 && (await confirm(DELETED))) return createTool(draft);
    if (error.code === "name_taken") await refresh("/secrets");
    if (error.code !== "stale_revision") throw error;
    // The editor takes in a newer revision as soon as it has read one.
    await refresh("/tools");
    throw new Error("This tool was changed meanwhile. Check the form, and save again.");
  }
}
