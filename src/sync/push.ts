import type { Project } from "../project/load.js";
import { EVENT_FIELDS, knowledgeAddresses, SCREEN_FIELDS } from "../project/settings.js";
import type { Api } from "./api.js";
import { readTexts, TEXT_FIELDS } from "./documents.js";
import { planToolsPush } from "./push-tools.js";
import { AGENT_FIELDS, type Remote, readRemote } from "./remote.js";
import { inOrder, named, only, onlyIn, type Plan, planChange } from "./step.js";

const FIELDS = { screen: SCREEN_FIELDS, event: EVENT_FIELDS };

/**
 * What makes a workspace match a folder: languages, agent, tools, secrets, screens, events and knowledge. What only the
 * workspace has is kept, unless `prune` is set.
 */
export async function planPush(project: Project, api: Api, prune = false): Promise<Plan> {
  const remote = await readRemote(api, project.agent.name);
  const { languages } = project;
  const agent = only(AGENT_FIELDS, project.agent);
  return inOrder([
    planChange("settings", "languages", [only(["languages"], remote), { languages }], () =>
      api("PATCH", "/workspace", { languages }),
    ),
    planChange("agent", remote.agent.name, [only(Object.keys(agent), remote.agent), agent], () =>
      api("PATCH", `/agents/${remote.agent.id}`, agent),
    ),
    await planToolsPush(project, remote, api, prune),
    ...planDefinitions("event", project.events, remote.events, api, prune),
    ...planDefinitions("screen", project.screens, remote.screens, api, prune),
    ...(await planKnowledge(project, remote, api, prune)),
  ]);
}

function planDefinitions(
  kind: keyof typeof FIELDS,
  local: { name: string }[],
  remote: Remote["screens" | "events"][number][],
  api: Api,
  prune: boolean,
): Plan[] {
  const pathOf = (name: string): string => `/${kind}s/${encodeURIComponent(name)}`;
  const saves = local.map((definition) => {
    const { name } = definition;
    const stored = named(remote, name);
    if (!stored) return planChange(kind, name, [undefined, definition], () => api("POST", `/${kind}s`, definition));
    const ours = [...FIELDS[kind], "tools", "updated_at"];
    const serversOwn = Object.fromEntries(Object.entries(stored).filter(([field]) => !ours.includes(field)));
    return planChange(kind, name, [only(FIELDS[kind], stored), definition], () =>
      api("PUT", pathOf(name), { ...serversOwn, ...definition }),
    );
  });
  const gone = prune ? onlyIn(remote, local) : [];
  return [...saves, ...gone.map((name) => planChange(kind, name, [{}, undefined], () => api("DELETE", pathOf(name))))];
}

async function planKnowledge(project: Project, { sources }: Remote, api: Api, prune: boolean): Promise<Plan[]> {
  const texts = await readTexts(project.dir);
  const [storedTexts = [], pages = []] = ["text", "url"].map((kind) => sources.filter((one) => one.kind === kind));
  const addresses = knowledgeAddresses(project);
  const gone = [
    ...storedTexts.filter(({ name }) => !named(texts, name)),
    ...pages.filter(({ name }) => !addresses.has(name)),
  ];
  return [
    ...texts.map(({ name, text, url }) => {
      const stored = named(storedTexts, name);
      return planChange("knowledge", name, [stored && only(TEXT_FIELDS, stored), { text, url }], () =>
        stored
          ? api("PATCH", `/knowledge/${stored.id}`, { text, url })
          : api("POST", "/knowledge", { kind: "text", name, text, url: url ?? undefined }),
      );
    }),
    ...[...addresses].map(([url, crawl]) => {
      const stored = named(pages, url);
      // A plain address leaves a stored source as it is.
      const fields = project.knowledge_urls.includes(url) ? {} : { crawl };
      return planChange("knowledge", url, [stored && only(Object.keys(fields) as "crawl"[], stored), fields], () =>
        stored
          ? api("PATCH", `/knowledge/${stored.id}`, { crawl })
          : api("POST", "/knowledge", { kind: "url", url, crawl }),
      );
    }),
    ...(prune ? gone : []).map(({ id, name }) =>
      planChange("knowledge", name, [{}, undefined], () => api("DELETE", `/knowledge/${id}`)),
    ),
  ];
}
