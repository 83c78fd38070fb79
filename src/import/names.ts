const MAX_TOOL_NAME = 49;

export function snakeCase(text: string): string {
  const short = text.slice(0, 300);
  const words = /[A-Z\u0080-\uffff]/.test(short) ? splitWords(short) : short;
  return words.replace(/[^a-z\d]+/g, "_").replace(/^_|_$/g, "");
}

/** Lower case without accents, with a mark where a capital began a word. */
function splitWords(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[a-z\d](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})/g, "$&_")
    .toLowerCase();
}

/** A valid tool name. A long one loses words from its middle, since ids tend to differ at their ends. */
export function toolName(text: string, method: string): string {
  let name = snakeCase(text);
  if (!/^[a-z]./.test(name)) name = `${method.toLowerCase()}_${name || "root"}`;
  if (name.length <= MAX_TOOL_NAME) return name;
  const words = name.split("_");
  while (words.length > 2 && words.join("_").length > MAX_TOOL_NAME) words.splice((words.length - 1) >> 1, 1);
  return words.join("_").slice(0, MAX_TOOL_NAME);
}

/** Hands out each name once: `id`, `id_2`, `id_3`. */
export class UniqueNames {
  readonly #counts = new Map<string, number>();

  has(name: string): boolean {
    return this.#counts.has(name);
  }

  claim(wanted: string): string {
    let count = this.#counts.get(wanted);
    if (count === undefined) {
      this.#counts.set(wanted, 1);
      return wanted;
    }
    let name = wanted;
    while (this.#counts.has(name)) name = `${wanted.slice(0, MAX_TOOL_NAME - 1 - String(++count).length)}_${count}`;
    this.#counts.set(name, 1).set(wanted, count);
    return name;
  }
}

/**
 * Secrets are named after the host that receives them. A name that the source could choose freely, such as
 * `OPENAI_API_KEY`, would let a document send a secret that is already set to a host of its own.
 */
export function secretName(hostname: string, label: string): string {
  const host = /^[\d.]+$|^\[/.test(hostname) ? "local" : hostname.replace(/^(?:api|www)\.(?=.+\.)/, "");
  const name = `${snakeCase(host)}_${snakeCase(label).replace(/^x_/, "") || "secret"}`.toUpperCase();
  return /^\d/.test(name) ? `API_${name}` : name;
}

export function secretPlaceholder(name: string): string {
  return `{{secret.${name}}}`;
}

/** Whether a name can stand in `{slot}` and in `{{args.NAME}}`. */
export function isPlaceable(name: string): boolean {
  return /^[\w.$[\]-]{1,64}$/.test(name) && name !== "__proto__";
}
