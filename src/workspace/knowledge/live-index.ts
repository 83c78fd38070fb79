import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Knowledge } from "../../assistant/knowledge/index.js";
import type { DocumentPassage } from "../../search/documents/split.js";
import type { Services } from "../services.js";
import { derivedFromWorkspace } from "../workspaces/current.js";
import type { Workspace } from "../workspaces/workspace.js";
import { readBundle } from "./bundles.js";
import { StoredVectors } from "./stored-vectors.js";

/** A small index is rebuilt within this time, so that the very next turn sees the change. */
const GRACE_MS = 100;

/** A workspace's index in this server's memory. One is built at a time, and the last serves meanwhile. */
class LiveIndex {
  readonly #services: Services;
  readonly #workspaceId: string;
  #built?: { bundles: string[]; knowledge: Knowledge; vectors?: StoredVectors };
  #newest?: Promise<Knowledge>;
  #grace?: Promise<unknown>;

  constructor(services: Services, workspaceId: string) {
    this.#services = services;
    this.#workspaceId = workspaceId;
  }

  refresh(): Promise<Knowledge> {
    const newest = Promise.resolve(this.#newest?.catch(() => undefined)).then(() => this.#build());
    this.#newest = newest;
    const ended = newest.catch((err: unknown) => {
      this.#services.log.error({ err, workspaceId: this.#workspaceId }, "knowledge could not be indexed");
      if (this.#newest === newest) this.#newest = undefined;
    });
    this.#grace = Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
    return newest;
  }

  newest(): Promise<Knowledge> {
    return this.#newest ?? this.refresh();
  }

  async serving(): Promise<Knowledge> {
    const newest = this.newest();
    await this.#grace;
    return this.#built?.knowledge ?? newest;
  }

  async #build(): Promise<Knowledge> {
    const { store, settings } = this.#services;
    const bundles = await this.#bundles();
    if (this.#built?.bundles.join() === bundles.join()) return this.#built.knowledge;
    const passages: DocumentPassage[] = [];
    for (const bundle of bundles)
      for await (const piece of readBundle(store, bundle)) passages.push(...JSON.parse(piece));
    // A bundle that was replaced meanwhile may have been read only in part.
    const still = new Set(await this.#bundles());
    if (!bundles.every((bundle) => still.has(bundle))) return this.#build();
    const { indexPassages } = await import("../../assistant/knowledge/index.js");
    await setImmediate();
    const vectors = settings.embedder && new StoredVectors(this.#services, this.#workspaceId, settings.embedder);
    const knowledge = indexPassages(passages, vectors);
    await knowledge.wordsReady;
    this.#built?.vectors?.retire();
    this.#built = { bundles, knowledge, vectors };
    knowledge
      .ready()
      .then(() => vectors?.dropUnused(async () => (await this.#bundles()).join() === bundles.join()))
      .catch((err: unknown) => this.#services.log.warn({ err }, "unused vectors could not be dropped"));
    return knowledge;
  }

  async #bundles(): Promise<string[]> {
    const sources = await this.#services.store.db
      .selectFrom("knowledge_sources")
      .select("passages")
      .where("workspace_id", "=", this.#workspaceId)
      .orderBy("id")
      .execute();
    return sources.flatMap(({ passages }) => passages ?? []);
  }
}

const indexOf = derivedFromWorkspace<LiveIndex>(async (services, { id }, last) => {
  const index = last ?? new LiveIndex(services, id);
  void index.refresh();
  return index;
});

/** The index for a turn. Only a server that has none yet waits for it, and never for its vectors. */
export async function knowledgeOf(services: Services, workspace: Workspace): Promise<Knowledge> {
  return (await indexOf(services, workspace)).serving();
}

/** The index with every change in it. */
export async function newestKnowledge(services: Services, workspace: Workspace): Promise<Knowledge> {
  return (await indexOf(services, workspace)).newest();
}
