import { unescape as percentDecoded } from "node:querystring";
import { isObject } from "../../protocol/json.js";
import { ImportError, Inexpressible } from "../import-error.js";
import { type Node, nodeOf } from "./document.js";

const MAX_HOPS = 32;
/** A step is one parameter, property or enum member looked at. All of GitHub's API takes under 100,000. */
const STEPS_PER_OPERATION = 100_000;
const STEPS_PER_DOCUMENT = 2_000_000;

/** Follows `$ref` on demand, and counts the work, since references and aliases let a small file describe a vast one. */
export class References {
  readonly document: Node;
  readonly #targets = new Map<string, unknown>();
  #steps = 0;
  #limit = STEPS_PER_OPERATION;

  constructor(document: Node) {
    this.document = document;
  }

  startOperation(): void {
    this.#limit = this.#steps + STEPS_PER_OPERATION;
  }

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > STEPS_PER_DOCUMENT) throw new ImportError("The document's references expand to too much to read");
    if (this.#steps > this.#limit) throw new Inexpressible("Its references expand to too much to read.");
  }

  /** What one reference points at. Other files are never fetched. */
  target(ref: string): unknown {
    let target = this.#targets.get(ref);
    if (target === undefined) {
      target = (ref.startsWith("#/") ? this.#walk(ref) : undefined) ?? null;
      this.#targets.set(ref, target);
    }
    return target ?? undefined;
  }

  /** The object that a value is or refers to, for parts that an operation cannot do without. */
  follow(value: unknown): Node {
    let node = nodeOf(value);
    for (let hops = 0; typeof node.$ref === "string"; hops++) {
      const target = this.target(node.$ref);
      if (!isObject(target) || hops === MAX_HOPS) throw new Inexpressible(describeBroken(node.$ref));
      node = target;
    }
    return node;
  }

  #walk(ref: string): unknown {
    let value: unknown = this.document;
    for (const segment of percentDecoded(ref.slice(2)).split("/")) {
      const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
      if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
      value = (value as Node)[key];
    }
    return value;
  }
}

export function describeBroken(ref: string): string {
  const shown = ref.slice(0, 200);
  return ref.startsWith("#")
    ? `The reference ${shown} leads nowhere.`
    : `The reference ${shown} is to another file, which an import never fetches. Bundle the document into one file.`;
}
