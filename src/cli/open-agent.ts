import { createKnowledge } from "../assistant/knowledge/index.js";
import type { AssistantOptions } from "../assistant/options.js";
import type { DownloadProgress } from "../models/embeddings/index.js";
import { readKnowledgeFiles, readKnowledgeUrl } from "../project/knowledge.js";
import { describeProblem } from "../project/problem.js";
import { knowledgeAddresses } from "../project/settings.js";
import { openModels } from "./models.js";
import type { OpenProject } from "./open-project.js";
import type { ModelFlags } from "./options.js";
import { note, paint, progress } from "./terminal.js";

export interface OpenAgent {
  /** All that `createAssistant` needs but a toolbox. */
  options: Omit<AssistantOptions, "toolbox">;
  modelName: string;
  close(): Promise<void>;
}

/** The project's agent with its models and knowledge. `onStatus` hears of the embedding model's download. */
export async function openAgent(
  { project, runtime, variables, network }: OpenProject,
  flags: ModelFlags,
  onStatus: (status: string) => void = progress,
): Promise<OpenAgent> {
  const { agent, screens, events } = project;
  const models = openModels(flags, { agent, variables, network }, downloadReporter(onStatus));

  const sources = [await readKnowledgeFiles(project.dir, (file) => progress(`Reading ${file}…`))];
  for (const [url, crawl] of knowledgeAddresses(project)) {
    progress(`Reading ${url}…`);
    sources.push(await readKnowledgeUrl(url, runtime.transport, crawl));
  }
  progress();
  for (const problem of sources.flatMap(({ problems }) => problems)) {
    note(`${paint("yellow", "warning")} ${describeProblem(problem)}`);
  }

  const documents = sources.flatMap((source) => source.documents);
  const identity = agent.name && `Your name is ${agent.name}.`;
  return {
    options: {
      model: models.model,
      embeddings: models.embedder,
      knowledge: createKnowledge(documents, models.embedder),
      instructions: [identity, agent.instructions].filter(Boolean).join("\n") || undefined,
      fastPath: agent.fast_path,
      sharedClaims: agent.shared_claims,
      limits: { rounds: agent.rounds },
      screens,
      events,
    },
    modelName: models.name,
    close: models.close,
  };
}

function downloadReporter(onStatus: (status: string) => void): (progress: DownloadProgress) => void {
  let announced = false;
  return ({ model, loaded, total, done }) => {
    if (!announced && !done && !process.stderr.isTTY) note(`Fetching ${model}, once. Words are matched until then.`);
    announced = true;
    const share = total ? `${Math.floor((loaded / total) * 100)}%` : `${Math.round(loaded / 1e6)} MB`;
    onStatus(done ? "" : `fetching embeddings ${share}`);
  };
}
