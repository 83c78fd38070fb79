import type { ScreenDefinition, ScreenView } from "../../../api/screens.js";
import type { Database, Tx } from "../../../store/database.js";
import type { Caller } from "../../caller.js";
import {
  deleteDefinition,
  readDefinition,
  readDefinitions,
  refuseInUse,
  saveDefinition,
  toolsNaming,
} from "../../definitions.js";
import type { Services } from "../../services.js";
import { currentWorkspace } from "../../settings/current.js";
import { changeWorkspace } from "../../settings/workspace.js";
import { refuseStale } from "../../stale.js";
import { toolsOf } from "../../tools/workspace-tools.js";
import { checkRules } from "./check-rules.js";

export async function listScreens(db: Database, workspaceId: string): Promise<ScreenView[]> {
  const toolsOn = await toolsNaming(db, workspaceId, "screens");
  return (await readDefinitions(db, "screens", workspaceId)).map((screen) => ({
    ...screen,
    tools: toolsOn(screen.name),
  }));
}

/** `before` is the name of the screen that this one replaces. */
export async function saveScreen(
  services: Services,
  caller: Caller,
  definition: ScreenDefinition,
  before?: string,
  seen?: string,
): Promise<ScreenView> {
  const { store } = services;
  const { workspaceId } = caller;
  checkRules(definition, (await toolsOf(services, await currentWorkspace(services, workspaceId))).stored);
  return changeWorkspace(store, workspaceId, async (tx) => {
    if (before !== undefined) refuseStale(seen, (await readDefinition(tx, "screens", workspaceId, before)).updated_at);
    if (before !== undefined && before !== definition.name) await refuseNamed(tx, workspaceId, before);
    const saved = await saveDefinition(tx, "screens", caller, { definition, before, now: store.now() });
    return { ...saved, tools: (await toolsNaming(tx, workspaceId, "screens"))(saved.name) };
  });
}

export function deleteScreen({ store }: Services, caller: Caller, name: string): Promise<void> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    await readDefinition(tx, "screens", caller.workspaceId, name);
    await refuseNamed(tx, caller.workspaceId, name);
    await deleteDefinition(tx, "screens", caller, name, store.now());
  });
}

async function refuseNamed(tx: Tx, workspaceId: string, name: string): Promise<void> {
  refuseInUse(name, (await toolsNaming(tx, workspaceId, "screens"))(name));
}
