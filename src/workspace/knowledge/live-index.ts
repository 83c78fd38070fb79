import { setTimeout as sleep } from "node:timers/promises";
import type { Knowledge, KnowledgePart } from "../../assistant/knowledge/index.js";
import type { DocumentPassage } from "../../search/documents/split.js";
import type { VectorIndex } from "../../search/vectors.js";
import { readBundle } from "../bundles.js";
import type { Services } from "../services.js";
import { derivedFromWorkspace } from "../settings/current.js";
import type { Workspace } from "../settings/workspace.js";
import type { StoredPassage } from "./reader.js";
import { StoredVectors } from "./stored-vectors.js";

/** A small change is indexed within this time, so that the very next turn sees the change. */
const GRACE_MS = 100;

/** A workspace's index in this server's memory. A change indexes its own source, and the last index serves meanwhile. */
class LiveIndex {
  readonly #services: Services;
  readonly #workspaceId: string;
  readonly #parts = new Map<string, KnowledgePart>();
  readonly #vectors?: StoredVectors;
  #built?: { bundles: string[]; knowledge: Knowledge };
  #newest?: Promise<Knowledge>;
  #grace?: Promise<unknown>;

  constructor(services: Services, workspaceId: string) {
    this.#services = services;
    this.#workspaceId = workspaceId;
    const { embedder } = services.settings;
    this.#vectors = embedder && new StoredVectors(services, workspaceId, embedder);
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

  async vectorsOf(bundle: string): Promise<VectorIndex | undefined> {
    // The change that brought this bundle may not have reached this server yet.
    if (!this.#parts.has(bundle)) await this.refresh();
    return this.#parts.get(bundle)?.segment.vectors;
  }

  async #build(): Promise<Knowledge> {
    const bundles = await this.#bundles();
    if (this.#built?.bundles.join() === bundles.join()) return this.#built.knowledge;
    const { indexPassages, joinKnowledge } = await import("../../assistant/knowledge/index.js");
    for (const bundle of bundles) {
      if (this.#parts.has(bundle)) continue;
      const passages: DocumentPassage[] = [];
      for await (const piece of readBundle(this.#services.store, bundle))
        for (const { via: _, ...passage } of JSON.parse(piece) as StoredPassage[]) passages.push(passage);
      const part = indexPassages(passages, this.#vectors?.embedderOf(bundle));
      await part.segment.words.ready;
      this.#parts.set(bundle, part);
    }
    const still = new Set(await this.#bundles());
    const gone = [...this.#parts.keys()].filter((bundle) => !still.has(bundle));
    for (const bundle of gone) {
      this.#parts.delete(bundle);
      this.#vectors?.retire(bundle);
    }
    // A bundle that was replaced meanwhile may have been read only in part.
    if (!bundles.every((bundle) => still.has(bundle))) return this.#build();
    const knowledge = joinKnowledge(bundles.map((bundle) => this.#parts.get(bundle) as KnowledgePart));
    this.#built = { bundles, knowledge };
    knowledge
      .ready()
      .then(() => this.#vectors?.dropUnused(async () => (await this.#bundles()).join() === bundles.join()))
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

/** The vectors of one source's passages, which are being made from now on. Undefined without an embedding model. */
export async function vectorsOf(
  services: Services,
  workspace: Workspace,
  bundle: string,
): Promise<VectorIndex | undefined> {
  return (await indexOf(services, workspace)).vectorsOf(bundle);
}

/** The index with every change in it. */
export async function newestKnowledge(services: Services, workspace: Workspace): Promise<Knowledge> {
  return (await indexOf(services, workspace)).newest();
}
