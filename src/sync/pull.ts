import { existsSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { stringify } from "yaml";
import { entriesNamed } from "../project/files.js";
import type { Project } from "../project/load.js";
import { EVENT_FIELDS, knowledgeAddresses, SCREEN_FIELDS, SETTINGS_FILE } from "../project/settings.js";
import type { Variables } from "../project/variables.js";
import { changedFields } from "../protocol/differences.js";
import { DEFAULT_ROUNDS } from "../protocol/rounds.js";
import { toYaml } from "../workspace/to-yaml.js";
import type { Api } from "./api.js";
import { readTexts, TEXT_FIELDS } from "./documents.js";
import { addFile, type Edit, editFile } from "./edit-file.js";
import { planToolPull } from "./pull-tools.js";
import { AGENT_FIELDS, type Remote, readRemote } from "./remote.js";
import { inOrder, named, only, type Plan, planChange } from "./step.js";

const MARKDOWN = /\.(?:md|mdx|markdown|txt)$/i;

/** What makes a folder match a workspace. It deletes nothing. `notes` say what cannot be brought over. */
export async function planPull(project: Project, variables: Variables, api: Api): Promise<Plan & { notes: string[] }> {
  const remote = await readRemote(api, project.agent.name);
  const notes: string[] = [];
  const plans = [
    planSettings(project, remote),
    ...remote.tools.map((tool) => planToolPull(project, variables, tool, notes)),
    ...(await planKnowledge(project, remote, notes)),
  ];
  return { ...inOrder(plans), notes };
}

function planSettings(project: Project, remote: Remote): Plan {
  const { dir, agent, languages, screens, events, knowledge_urls } = project;
  const listed = knowledgeAddresses(project);
  const pages = remote.sources
    .filter(({ kind, name }) => kind === "url" && !listed.has(name))
    .map(({ name, crawl }) => (crawl ? name : { url: name, crawl: false }));
  const own = {
    instructions: "",
    fast_path: true,
    rounds: DEFAULT_ROUNDS,
    shared_claims: [],
    suggested_questions: [],
    translations: {},
    ...agent,
  };
  const before = { agent: own, languages, screens, events, knowledge_urls };
  const after = {
    agent: { ...own, ...only(AGENT_FIELDS, remote.agent) },
    languages: remote.languages,
    screens: withStored(screens, remote.screens, SCREEN_FIELDS),
    events: withStored(events, remote.events, EVENT_FIELDS),
    knowledge_urls: [...knowledge_urls, ...pages],
  };
  return planChange("settings", "splicebox.yaml", [before, after], () => {
    const changed = only(changedFields(before, after), after);
    const [file] = existsSync(dir) ? entriesNamed(dir, SETTINGS_FILE) : [];
    if (!file) return addFile(join(dir, "splicebox.yaml"), toYaml(changed));
    const edits = Object.entries(changed).flatMap(([field, value]): Edit[] =>
      field === "agent"
        ? Object.entries(only(changedFields(own, after.agent), after.agent)).map(([key, one]) => [[field, key], one])
        : [[[field], value]],
    );
    editFile(file, edits);
  });
}

function withStored(local: { name: string }[], stored: { name: string }[], fields: string[]): object[] {
  const all = [
    ...local.map((one) => named(stored, one.name) ?? one),
    ...stored.filter(({ name }) => !named(local, name)),
  ];
  return all.map((definition) => only(fields, definition));
}

async function planKnowledge({ dir }: Project, { sources }: Remote, notes: string[]): Promise<Plan[]> {
  const texts = existsSync(dir) ? await readTexts(dir) : [];
  return sources.flatMap(({ kind, name, text = "", url }) => {
    if (kind === "file") notes.push(`${name} was uploaded as a file, and stays on the server.`);
    if (kind !== "text") return [];
    const local = named(texts, name);
    const content = `---\n${stringify({ title: name, url: url ?? undefined })}---\n\n${text.trim()}\n`;
    const slug = name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60);
    const plan = planChange("knowledge", name, [local && only(TEXT_FIELDS, local), { text: text.trim(), url }], () =>
      local ? writeFileSync(local.file, content) : addFile(join(dir, "knowledge", `${slug}.md`), content),
    );
    if (!local || MARKDOWN.test(local.file)) return [plan];
    if (plan.steps.length > 0) notes.push(`${name} differs, but ${basename(local.file)} is not Markdown, and is kept.`);
    return [];
  });
}
