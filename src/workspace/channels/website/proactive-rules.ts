import { hash } from "node:crypto";
import type { ProactiveRule, ScreenDefinition } from "../../../api/screens.js";
import { routeValues, screenAt } from "../../../assistant/screens.js";
import type { JsonObject } from "../../../protocol/json.js";
import type { Setting } from "../../conversations/sender.js";
import { readDefinitions } from "../../definitions.js";
import type { Services } from "../../services.js";
import { derivedFromWorkspace } from "../../settings/current.js";
import type { Workspace } from "../../settings/workspace.js";

/** A rule of the visitor's screen, with the arguments that their page gives it. */
export interface DueRule extends Omit<ProactiveRule, "arguments"> {
  /** Stays the same when the rules around it change. */
  id: string;
  screen: string;
  arguments: JsonObject;
}

const screensOf = derivedFromWorkspace<ScreenDefinition[]>(({ store }, { id }) =>
  readDefinitions(store.db, "screens", id),
);

export async function hasRules(services: Services, workspace: Workspace): Promise<boolean> {
  return (await screensOf(services, workspace)).some(({ proactive }) => proactive.length > 0);
}

/** A rule that names a value which the page does not have is left out. */
export async function rulesAt(services: Services, workspace: Workspace, setting: Setting): Promise<DueRule[]> {
  const screens = await screensOf(services, workspace);
  const { url = "", page = {} } = setting;
  const wanted = setting.screen ?? screenAt(screens, url)?.name;
  const screen = screens.find(({ name }) => name === wanted);
  if (!screen) return [];
  const inRoute = new Map(Object.entries(routeValues(screen, url)));
  const onPage = new Map(Object.entries(page));
  return screen.proactive.flatMap((rule) => {
    const values = Object.entries(rule.arguments).map(([name, from]) => [
      name,
      "route" in from ? inRoute.get(from.route) : "page" in from ? onPage.get(from.page) : from.value,
    ]);
    if (values.some(([, value]) => (value ?? "") === "")) return [];
    const id = hash("sha256", JSON.stringify([screen.name, rule])).slice(0, 16);
    return { ...rule, id, screen: screen.name, arguments: Object.fromEntries(values) };
  });
}
