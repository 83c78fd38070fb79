import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Embedder } from "../../models/embedder.js";
import { dot } from "../../models/embeddings/vector.js";
import type { Services } from "../services.js";
import { EMBED_TASK } from "./stored-source.js";

/** A model is known by its vector for this sentence, since a name can come to mean other weights. */
const PROBE = { text: "Where is my order?", digest: "probe" };
/** Providers' answers differ in their last digits from one request to the next. */
const SAME_MODEL = 0.999;
const DROP_AT_ONCE = 500;

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);
const encode = (vector: Float32Array): string => Buffer.from(Float32Array.from(vector).buffer).toString("base64");
const decode = (text: string): Float32Array => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);

/** The digests of a bundle's passages so far, and whether its last batch got its vectors. */
interface Use {
  digests: Set<string>;
  complete: boolean;
  /** Whether its source has been marked as being embedded, since the model last failed. */
  isMarked?: boolean;
}

/** A workspace's vectors. They are kept in the store, where the next start and every other server find them. */
export class StoredVectors {
  readonly #services: Services;
  readonly #workspaceId: string;
  readonly #embedder: Embedder;
  readonly #uses = new Map<string, Use>();
  #model?: string;
  #lastBatch: Promise<unknown> = Promise.resolve();

  constructor(services: Services, workspaceId: string, embedder: Embedder) {
    this.#services = services;
    this.#workspaceId = workspaceId;
    this.#embedder = embedder;
  }

  /** Bundles take turns, so that the model gets one batch at a time however many sources there are. */
  embedderOf(bundle: string): Embedder {
    const use: Use = { digests: new Set(), complete: true };
    this.#uses.set(bundle, use);
    const embedder = this.#embedder;
    return {
      get scale(): Embedder["scale"] {
        return embedder.scale;
      },
      embed: (texts) => {
        use.complete = false;
        const batch = this.#lastBatch.then(() => this.#embed(bundle, use, texts));
        this.#lastBatch = batch.catch(() => {
          use.isMarked = false;
        });
        return batch;
      },
    };
  }

  /** What this bundle still lacks is no longer worth making. */
  retire(bundle: string): void {
    this.#uses.delete(bundle);
  }

  /** Once every passage has its vector, drops those of passages that are gone. */
  async dropUnused(isCurrent: () => Promise<boolean>): Promise<void> {
    const { store, lifetime } = this.#services;
    const uses = [...this.#uses.values()];
    if (!uses.every(({ complete }) => complete)) return;
    const used = new Set([PROBE.digest]);
    for (const { digests } of uses) for (const digest of digests) used.add(digest);
    const own = store.db.selectFrom("knowledge_vectors").select("digest").where("workspace_id", "=", this.#workspaceId);
    for (let after: string | undefined = ""; after !== undefined && !lifetime.stopping.aborted; await setImmediate()) {
      const page: { digest: string }[] = await own
        .where("digest", ">", after)
        .orderBy("digest")
        .limit(DROP_AT_ONCE)
        .execute();
      after = page.at(-1)?.digest;
      const unused = page.map(({ digest }) => digest).filter((digest) => !used.has(digest));
      if (unused.length === 0) continue;
      // They may belong to a newer index, here or on another server.
      if (!(await isCurrent())) return;
      await store.db
        .deleteFrom("knowledge_vectors")
        .where("workspace_id", "=", this.#workspaceId)
        .where("digest", "in", unused)
        .execute();
    }
  }

  async #embed(bundle: string, use: Use, texts: string[]): Promise<Float32Array[]> {
    await setImmediate();
    if (!this.#uses.has(bundle) || this.#services.lifetime.stopping.aborted)
      throw new Error("These passages are no longer in use.");
    this.#model ??= await this.#identify();
    const model = this.#model;
    const digests = texts.map(digestOf);
    const rows = await this.#rows(digests, model);
    const vectors = new Map(rows.map(({ digest, vector }) => [digest, decode(vector)]));
    const missing = texts.filter((_, i) => !vectors.has(digests[i] as string));
    if (missing.length > 0) {
      const made = await this.#embedder.embed(missing, "document");
      const fresh = missing.map((text, i): [string, Float32Array] => [digestOf(text), made[i] as Float32Array]);
      await this.#save(model, fresh);
      for (const [digest, vector] of fresh) vectors.set(digest, vector);
      if (!use.isMarked) await this.#markAsEmbedding(bundle);
      use.isMarked = true;
    }
    for (const digest of digests) use.digests.add(digest);
    use.complete = true;
    return digests.map((digest) => vectors.get(digest) as Float32Array);
  }

  /** A source that was ready shows its progress again: the model has come back, or is another one. */
  #markAsEmbedding(passages: string): Promise<void> {
    const { transaction, scheduler } = this.#services.store;
    return transaction(async (tx) => {
      const source = await tx
        .updateTable("knowledge_sources")
        .set({ status: "embedding", embedded_count: 0 })
        .where((row) => row.and({ workspace_id: this.#workspaceId, passages, status: "ready" as const }))
        .returning("id")
        .executeTakeFirst();
      if (source) await scheduler.wake(tx, EMBED_TASK, source.id);
    });
  }

  async #identify(): Promise<string> {
    const [probe] = (await this.#embedder.embed([PROBE.text], "document")) as [Float32Array];
    const isSame = (other: Float32Array): boolean => other.length === probe.length && dot(other, probe) > SAME_MODEL;
    const known = (await this.#rows([PROBE.digest])).find(({ vector }) => isSame(decode(vector)));
    const model = known?.model ?? digestOf(encode(probe));
    if (!known) await this.#save(model, [[PROBE.digest, probe]]);
    return model;
  }

  #rows(digests: string[], model?: string): Promise<{ digest: string; model: string; vector: string }[]> {
    return this.#services.store.db
      .selectFrom("knowledge_vectors")
      .select(["digest", "model", "vector"])
      .where((row) => row.and({ workspace_id: this.#workspaceId, model }))
      .where("digest", "in", digests)
      .orderBy("model")
      .execute();
  }

  async #save(model: string, vectors: [digest: string, vector: Float32Array][]): Promise<void> {
    await this.#services.store.db
      .insertInto("knowledge_vectors")
      .values(
        vectors.map(([digest, vector]) => ({ workspace_id: this.#workspaceId, digest, model, vector: encode(vector) })),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
