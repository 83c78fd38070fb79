import { join } from "node:path";
import { definitionIn, type ToolView } from "../api/tools.js";
import type { Project } from "../project/load.js";
import type { Variables } from "../project/variables.js";
import { changedFields } from "../protocol/differences.js";
import { type Credential, readAt } from "../tool/credential-places.js";
import { type ToolDefinition, toolSchema } from "../tool/definition.js";
import { secretsUsedBy } from "../tool/templated-fields.js";
import { toYaml } from "../workspace/to-yaml.js";
import { splitCredentials, withValues } from "../workspace/tools/credentials.js";
import { hostsOf, sameOrigins } from "../workspace/tools/destinations.js";
import { addFile, type Edit, editFile } from "./edit-file.js";
import { standInsFor } from "./stand-ins.js";
import { inOrder, only, type Plan, planChange } from "./step.js";

const DEFAULTS = {
  ...toolSchema.parse({ name: "tool", description: "-", url: "-" }),
  name: "",
  description: "",
  url: "",
};

export function planToolPull(project: Project, variables: Variables, stored: ToolView, notes: string[]): Plan {
  const { dir, tools } = project;
  const { name } = stored;
  const local = tools.find(({ definition }) => definition.name === name);
  const definition = withValues(definitionIn(stored) as ToolDefinition, credentialsFor(stored, local?.definition));
  const strays = straysOf(definition, stored, project, variables);
  if (strays.length > 0) {
    notes.push(
      `${name} is not pulled: it would send this folder's ${strays.join(", and its ")}. If that is right, write it yourself.`,
    );
    return inOrder([]);
  }
  const stated = stored.access_required ? ["verified_only"] : [];
  const written = only([...changedFields(DEFAULTS, definition), ...stated], definition);
  const [before, after] = [local?.definition, definition].map((one) => one && splitCredentials(one).shown);

  return planChange("tool", name, [before, after], () => {
    // The name was checked by the server alone, and is about to become a path.
    if (!local) return addFile(join(dir, "tools", `${toolSchema.shape.name.parse(name)}.yaml`), toYaml(written));
    const edits = [...changedFields(local.definition, definition), ...stated].map(
      (field): Edit => [[field], written[field]],
    );
    editFile(local.placeOf("").file, edits, name);
  });
}

/**
 * The folder's secrets that this tool would send to a new host. An editor needs no secret's value to name it. A secret
 * that the folder uses may be set only at the next push, so an editor's host counts even while it is unset.
 */
function straysOf(
  definition: ToolDefinition,
  { editor_hosts = [] }: ToolView,
  { tools }: Project,
  variables: Variables,
): string[] {
  return secretsUsedBy(definition).flatMap((secret) => {
    const known = hostsOf(tools.map((tool) => tool.definition).filter((own) => secretsUsedBy(own).includes(secret)));
    const hosts = variables[secret]
      ? hostsOf([definition])
      : known.length > 0
        ? editor_hosts.map(({ host }) => host)
        : [];
    return hosts.flatMap((host) => (known.includes(host) ? [] : `${secret} to ${host}`));
  });
}

/** The server gives no credential. The folder's own stays, for as long as it goes to the same place. */
function credentialsFor(stored: ToolView, local?: ToolDefinition): Credential[] {
  const keeps = local && local.auth.type === stored.auth.type && sameOrigins(local, stored);
  return standInsFor(stored).map(({ credential: [place, standIn] }) => {
    const own = keeps && readAt(local, place);
    return [place, typeof own === "string" ? own : standIn];
  });
}
