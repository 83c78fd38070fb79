import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Embedder } from "../../models/embedder.js";
import { dot } from "../../models/embeddings/vector.js";
import type { Services } from "../services.js";

/** A model is known by its vector for this sentence, since a name can come to mean other weights. */
const PROBE = { text: "Where is my order?", digest: "probe" };
/** Providers' answers differ in their last digits from one request to the next. */
const SAME_MODEL = 0.999;
const DROP_AT_ONCE = 500;

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);
const encode = (vector: Float32Array): string => Buffer.from(Float32Array.from(vector).buffer).toString("base64");
const decode = (text: string): Float32Array => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);

/** The embedder of one index. It keeps vectors in the store, where the next index and every other server find them. */
export class StoredVectors implements Embedder {
  readonly #services: Services;
  readonly #workspaceId: string;
  readonly #embedder: Embedder;
  readonly #used = new Set([PROBE.digest]);
  #model?: string;
  #complete = true;
  #retired = false;

  constructor(services: Services, workspaceId: string, embedder: Embedder) {
    this.#services = services;
    this.#workspaceId = workspaceId;
    this.#embedder = embedder;
  }

  get scale(): Embedder["scale"] {
    return this.#embedder.scale;
  }

  /** A newer index has taken over, and what this one still lacks is not worth making. */
  retire(): void {
    this.#retired = true;
  }

  async embed(texts: string[]): Promise<Float32Array[]> {
    this.#complete = false;
    await setImmediate();
    if (this.#over) throw new Error("This index is no longer in use.");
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
    }
    for (const digest of digests) this.#used.add(digest);
    this.#complete = true;
    return digests.map((digest) => vectors.get(digest) as Float32Array);
  }

  /** Once every passage has its vector, drops those of passages that are gone. */
  async dropUnused(isCurrent: () => Promise<boolean>): Promise<void> {
    const { db } = this.#services.store;
    const own = db.selectFrom("knowledge_vectors").select("digest").where("workspace_id", "=", this.#workspaceId);
    for (
      let after: string | undefined = "";
      after !== undefined && this.#complete && !this.#over;
      await setImmediate()
    ) {
      const page: { digest: string }[] = await own
        .where("digest", ">", after)
        .orderBy("digest")
        .limit(DROP_AT_ONCE)
        .execute();
      after = page.at(-1)?.digest;
      const unused = page.map(({ digest }) => digest).filter((digest) => !this.#used.has(digest));
      if (unused.length === 0) continue;
      // They may belong to a newer index on another server.
      if (!(await isCurrent())) return;
      await db
        .deleteFrom("knowledge_vectors")
        .where("workspace_id", "=", this.#workspaceId)
        .where("digest", "in", unused)
        .execute();
    }
  }

  get #over(): boolean {
    return this.#retired || this.#services.lifetime.stopping.aborted;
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
