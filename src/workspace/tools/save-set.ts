import { setImmediate as nextLoop } from "node:timers/promises";
import type { Difference, SavedSet, ToolSet } from "../../api/imports.js";
import { definitionIn, type ToolView } from "../../api/tools.js";
import { changedFields } from "../../protocol/differences.js";
import { type Issue, under } from "../../tool/invalid-tool.js";
import { undecidedIssues } from "../../tool/money.js";
import { issuesInSet } from "../../tool/parse-set.js";
import type { Tool } from "../../tool/tool.js";
import type { Caller } from "../caller.js";
import type { Services } from "../services.js";
import { dependantIssues, onlyPauses, parseDraft, refuseIssues, storedAs, toolsByName } from "./check-draft.js";
import { refuseNamedTools } from "./named-by.js";
import { checkRoom } from "./plans.js";
import { changeTools, refuseTaken } from "./save.js";
import { secretsToStore, storeSecret, takenSecrets } from "./secrets/store.js";
import { findToolRow } from "./stored-tool.js";
import type { WorkspaceTools } from "./workspace-tools.js";
import { refuseEventName, removeTool, storeTool } from "./write.js";

/** Saves many tools, with the secrets that they bring, all or none. A tool that is already so gets no new revision. */
export function saveSet(services: Services, caller: Caller, set: ToolSet): Promise<SavedSet> {
  return changeTools(services, caller, async (tx, tools, { plan }) => {
    const drafts = await parseAll(services, tools, set);
    const all = toolsByName(tools);
    const removed = set.remove.filter((name) => all.delete(name));
    for (const tool of drafts) all.set(tool.definition.name, tool);
    // A tool that is sent as it is stored is not being edited, so it stays as it is: paused, or with its audience.
    const edited = drafts.filter(({ definition }) => {
      const before = storedAs(tools, definition);
      return !before || changedFields(before, definition).length > 0;
    });
    const issuesOf = (tool: Tool, index: number): Issue[] =>
      edited.includes(tool) && !onlyPauses(storedAs(tools, tool.definition), tool.definition)
        ? [...issuesInSet(tool, all), ...undecidedIssues(tool, all, set.tools[index] ?? {})]
        : [];
    refuseIssues(drafts.flatMap((tool, index) => under(`tools.${index}`, issuesOf(tool, index))));
    refuseIssues(
      dependantIssues(
        edited.map(({ definition }) => definition.name),
        all,
        tools,
      ),
    );

    const gone = removed.filter((name) => !all.has(name));
    await refuseNamedTools(tx, caller.workspaceId, {
      tools: gone,
      leavingScreens: set.leaving_screens,
    });

    if (!set.replace)
      refuseTaken([...takenNames(drafts, tools), ...takenSecrets(set.secrets, tools, [...all.values()])]);
    const secrets = secretsToStore(caller, set.secrets, tools, drafts, [...all.values()]);
    const changed = edited.map(({ definition }) => {
      const before = storedAs(tools, definition);
      if (before?.scope !== definition.scope) checkRoom(definition, all.values(), plan);
      const fields = before ? changedFields(before, definition) : [];
      const difference: Difference = { kind: "tool", name: definition.name, action: before ? "change" : "add", fields };
      return { definition, difference };
    });
    const differences = [
      ...[...secrets, ...changed].map(({ difference }) => difference),
      ...removed.map((name): Difference => ({ kind: "tool", name, action: "remove", fields: [] })),
    ];
    for (const { difference } of changed)
      if (difference.action === "add") await refuseEventName(tx, caller, difference.name);
    if (set.dry_run) return { tools: [], differences };

    const saved: ToolView[] = [];
    for (const name of removed) await removeTool(services, tx, caller, name);
    for (const { difference, secret } of secrets) await storeSecret(services, tx, caller, difference.name, secret);
    for (const { definition } of changed) {
      const before = await findToolRow(tx, caller.workspaceId, definition.name);
      saved.push(await storeTool(services, tx, caller, definition, all, { before }));
      await nextLoop();
    }
    return { tools: saved, differences };
  });
}

async function parseAll(services: Services, tools: WorkspaceTools, set: ToolSet): Promise<Tool[]> {
  const parsed = new Map<string, Tool>();
  const problems: Issue[] = [];
  for (const [index, draft] of set.tools.entries()) {
    const stored = set.replace ? storedAs(tools, draft) : undefined;
    const { tool, issues = [] } = parseDraft(services, tools, definitionIn(draft), stored, set.secrets);
    const name = tool?.definition.name ?? "";
    if (parsed.has(name)) issues.push({ path: "name", message: `Another of these is named ${name}. Rename one.` });
    if (tool) parsed.set(name, tool);
    problems.push(...under(`tools.${index}`, issues));
    await nextLoop();
  }
  refuseIssues(problems);
  return [...parsed.values()];
}

function takenNames(drafts: Tool[], { stored }: WorkspaceTools): Issue[] {
  return drafts.flatMap(({ definition: { name } }, index) =>
    stored.has(name) ? [{ path: `tools.${index}.name`, message: `There is already a tool named ${name}.` }] : [],
  );
}
