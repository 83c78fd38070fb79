import type { ToolDraft } from "../../api/tools.js";
import { definitionIn } from "../../api/tools.js";
import { changedFields } from "../../protocol/differences.js";
import { isObject } from "../../protocol/json.js";
import { type Credential, credentialPlaces, type Fields, isWrittenOut, readAt } from "../../tool/credential-places.js";
import type { ToolDefinition } from "../../tool/definition.js";
import type { Issue } from "../../tool/invalid-tool.js";
import { type ParsedTool, parseTool } from "../../tool/parse.js";
import { issuesInSet, sourceIssues } from "../../tool/parse-set.js";
import { dependenciesOf, listingsOf, type Tool, type ToolsByName } from "../../tool/tool.js";
import { safetyIssues } from "../../tool/unsafe.js";
import { invalid } from "../problem.js";
import type { Services } from "../services.js";
import { withValues } from "./credentials.js";
import { sameOrigins, strayingSecrets } from "./destinations.js";
import { exposedCredentials } from "./exposed.js";
import { type TypedSecrets, valuesOf } from "./secrets/secrets.js";
import type { WorkspaceTools } from "./workspace-tools.js";

/** Checks a definition that is about to be saved or tested, in place of the stored tool of that name if there is one. */
export function checkDraft(
  services: Services,
  tools: WorkspaceTools,
  draft: Fields,
  stored?: ToolDefinition,
  typed: TypedSecrets = {},
): Tool {
  const { tool, issues } = parseDraft(services, tools, draft, stored, typed);
  if (!tool) throw invalid(issues, "invalid_tool");
  const all = toolsByName(tools).set(tool.definition.name, tool);
  refuseIssues(issuesInSet(tool, all));
  refuseIssues(dependantIssues([tool.definition.name], all, tools));
  return tool;
}

/** Whether a save changes nothing but to pause the tool, which is always allowed. */
export function onlyPauses(stored: ToolDefinition | undefined, now: ToolDefinition): boolean {
  return stored !== undefined && !now.enabled && changedFields(stored, now).join() === "enabled";
}

export function refuseIssues(issues: Issue[]): void {
  if (issues.length > 0) throw invalid(issues, "invalid_tool");
}

/** The same for a draft that is only tried out, and stands for the stored tool of its name. */
export function checkSentDraft(services: Services, tools: WorkspaceTools, { tool, secrets }: ToolDraft): Tool {
  return checkDraft(services, tools, definitionIn(tool), storedAs(tools, tool), secrets);
}

export function storedAs({ stored }: WorkspaceTools, { name }: Fields): ToolDefinition | undefined {
  return typeof name === "string" ? stored.get(name)?.definition : undefined;
}

/** The checks that need no other tool. A secret that is `typed` along with the draft may go wherever the draft does. */
export function parseDraft(
  { runtime }: Services,
  { settings, secrets }: WorkspaceTools,
  draft: Fields,
  stored: ToolDefinition | undefined,
  typed: TypedSecrets,
): ParsedTool {
  const kept = stored ? keptCredentials(draft, stored) : [];
  const surroundings = { ...settings, secrets: { ...valuesOf(secrets), ...typed }, egress: runtime.transport.policy };
  const { tool, issues } = parseTool(withValues(draft, kept), surroundings);
  if (!tool) return { issues };
  const problems = [
    ...(stored ? retypeIssues(kept, stored, tool.definition) : []),
    ...strayingSecrets(tool, new Map([...secrets].filter(([name]) => !Object.hasOwn(typed, name)))),
    ...blankCredentials(tool),
    ...exposedCredentials(tool.definition),
  ];
  return problems.length > 0 ? { issues: problems } : { tool };
}

export function toolsByName({ stored }: WorkspaceTools): Map<string, Tool> {
  return new Map(Array.from(stored, ([name, { tool }]) => [name, tool]));
}

/** What goes wrong for the other tools' lookups once the set is `all`. One that was unsafe before stops nothing. */
export function dependantIssues(changed: string[], all: ToolsByName, tools: WorkspaceTools): Issue[] {
  const before = toolsByName(tools);
  return [...all].flatMap(([name, tool]) => {
    if (changed.includes(name) || dependenciesOf(tool).length + listingsOf(tool).length === 0) return [];
    const issues = safetyIssues(tool, before).length > 0 ? sourceIssues(tool, all) : issuesInSet(tool, all);
    return issues.map(({ path, message }) => ({
      path: "",
      message: `${name} ${/\.choices\.\w+$/.test(path) ? "takes its choices from this tool" : "reads this tool first"}. ${message}`,
    }));
  });
}

/** A blank or absent credential keeps the stored one. `null`, another kind of auth, or leaving a header out removes it. */
function keptCredentials(draft: Fields, stored: ToolDefinition): Credential[] {
  return credentialPlaces(stored).flatMap((place): Credential[] => {
    const [before, now] = [readAt(stored, place), readAt(draft, place)];
    const [field] = place;
    const sameAuth = isObject(draft.auth) && draft.auth.type === stored.auth.type;
    const blank = now === "" || (now === undefined && (field === "auth" || field === "identity_secret"));
    return typeof before === "string" && blank && (field !== "auth" || sameAuth) ? [[place, before]] : [];
  });
}

function retypeIssues(kept: Credential[], before: ToolDefinition, now: ToolDefinition): Issue[] {
  const moved = !sameOrigins(before, now);
  const hidden = credentialPlaces(now).map((place) => place.join("."));
  const message = moved
    ? "The address has changed, and a stored secret goes only where it went before. Type it again."
    : "This was stored as a secret, and would now be shown. Type it again.";
  return kept
    .filter(([place, value]) => isWrittenOut(value) && (moved || !hidden.includes(place.join("."))))
    .map(([place]) => ({ path: place.join("."), message }));
}

/** As in an old revision, or a tool that was copied from another workspace. */
function blankCredentials({ definition }: Tool): Issue[] {
  return credentialPlaces(definition)
    .filter((place) => place[0] !== "auth" && readAt(definition, place) === "")
    .map((place) => ({ path: place.join("."), message: "No value is stored for this. Type it, or remove it." }));
}
