import type { SavedSet } from "../api/imports.js";
import { definitionIn, type ToolView } from "../api/tools.js";
import type { Project, ProjectTool } from "../project/load.js";
import { ProjectError } from "../project/problem.js";
import { type Change, changesBetween } from "../protocol/differences.js";
import { type Credential, readAt } from "../tool/credential-places.js";
import type { ToolDefinition } from "../tool/definition.js";
import { Problem } from "../workspace/problem.js";
import { splitCredentials, withValues } from "../workspace/tools/credentials.js";
import type { Api } from "./api.js";
import type { Remote } from "./remote.js";
import { standInsFor } from "./stand-ins.js";
import { named, onlyIn, type Plan } from "./step.js";

/** The server says what differs, since only it can compare the secrets. */
export async function planToolsPush(
  project: Project,
  { tools: remote, screens }: Remote,
  api: Api,
  prune: boolean,
): Promise<Plan> {
  const tools = project.tools.map(({ definition }) => toSend(definition, named(remote, definition.name), project));
  const [remove, leaving_screens] = prune ? [onlyIn(remote, tools), onlyIn(screens, project.screens)] : [];
  // The default must not pass for the owner's answer to who may use a tool.
  const stated = tools.map((tool, index) => ({ ...tool, verified_only: project.tools[index]?.input.verified_only }));
  const set = { tools: stated, secrets: project.secrets, remove, leaving_screens, replace: true };
  const send = (dry_run: boolean): Promise<SavedSet> =>
    api<SavedSet>("POST", "/imports/tools", { ...set, dry_run }).catch((error) =>
      Promise.reject(atItsLine(error, project.tools)),
    );

  const steps = (await send(true)).differences.map(({ fields, ...step }) => {
    const [before, after] = step.kind === "tool" ? [named(remote, step.name), named(tools, step.name)] : [];
    const shown = before && after ? changesBetween(definitionIn(before), splitCredentials(after).shown) : [];
    const hidden = fields.filter((field) => !shown.some(({ path }) => `${path}.`.startsWith(`${field}.`)));
    return { ...step, changes: [...shown, ...hidden.map((path): Change => ({ path }))] };
  });
  return { steps, apply: async () => steps.length > 0 && send(false) };
}

function toSend(definition: ToolDefinition, stored: ToolView | undefined, { secrets }: Project): ToolDefinition {
  const blanks = (stored ? standInsFor(stored) : [])
    .filter(({ secret, credential: [place, text] }) => readAt(definition, place) === text && !secrets[secret])
    .map(({ credential: [place] }): Credential => [place, ""]);
  return withValues(definition, blanks);
}

function atItsLine(error: unknown, tools: ProjectTool[]): unknown {
  if (!(error instanceof Problem)) return error;
  const problems = error.issues.flatMap(({ path, message }) => {
    const [, index, field = ""] = /^tools\.(\d+)\.?(.*)/.exec(path) ?? [];
    const place = tools[Number(index)]?.placeOf(field, message);
    return place ? [{ ...place, message: `The server refuses ${field || "this"}: ${message}` }] : [];
  });
  return problems.length > 0 ? new ProjectError(problems) : error;
}
