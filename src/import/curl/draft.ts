import type { Json } from "../../protocol/json.js";
import type { ToolInput } from "../../tool/definition.js";
import { MAX_PARAMETERS } from "../../tool/limits.js";
import { placeholdersIn } from "../../tool/template.js";
import { isCredential } from "../credentials.js";
import { Inexpressible } from "../import-error.js";
import type { Input } from "../inputs.js";
import { isPlaceable, secretName, secretPlaceholder, snakeCase, UniqueNames } from "../names.js";

const MAX_SECRETS = 50;

/** `$NAME` or `${NAME}`. A bare name in mixed case is more likely to be part of a password. */
const VARIABLE = /\$\{([A-Za-z_]\w*)\}|\$([A-Z_][A-Z\d_]*|[a-z][a-z_]*)\b/g;
const BLANK = /^(?:\{\{? ?([\w.-]+) ?\}?\}|<([\w -]+)>|\[?(YOUR[_-][\w-]+)\]?|\$\(.*\)|`.*`)$/s;

/** The name of a value that the command leaves for its reader to fill in, such as `$ORDER` or `<order-id>`. */
export function blankIn(value: string): string | undefined {
  const variable = [...value.matchAll(VARIABLE)].find((match) => match[0] === value);
  const match = variable ?? BLANK.exec(value);
  return match ? (match[1] ?? match[2] ?? match[3] ?? "value") : undefined;
}

/** The command's own text must not start to mean something when it stands in a tool. */
export function asFixedText(text: string): string {
  if (placeholdersIn(text).length === 0) return text;
  throw new Inexpressible("A fixed value holds {{…}}, which a tool would read as a placeholder.");
}

/** A tool while it is being built from one request. */
export class Draft {
  readonly inputs: Input[] = [];
  readonly example = new Map<string, Json>();
  readonly secrets = new Map<string, string>();
  readonly headers = new Map<string, string>();
  readonly query = new Map<string, string | string[]>();
  readonly notes: Set<string>;
  auth: ToolInput["auth"];
  readonly #hostname: string;
  readonly #names = new UniqueNames();
  readonly #secretNames = new UniqueNames();

  /** A query parameter cannot be renamed, so their names are set aside first. */
  constructor(url: URL, notes: Set<string>) {
    this.#hostname = url.hostname;
    this.notes = notes;
    for (const name of new Set(url.searchParams.keys())) this.#names.claim(name);
  }

  hasRoomFor(name: string): boolean {
    if (this.inputs.length < MAX_PARAMETERS) return name !== "" && name.length <= 128;
    this.notes.add(`A tool takes ${MAX_PARAMETERS} parameters, so the remaining values are fixed.`);
    return false;
  }

  /** Gives the name that the parameter got. */
  addInput({ name: wanted, location, shape }: Input, example: Json | undefined): string {
    const plain = isPlaceable(wanted) ? wanted : snakeCase(wanted).slice(0, 50) || "value";
    const name =
      location === "query" ? wanted : this.#names.claim(this.#names.has(plain) ? `${location}_${plain}` : plain);
    this.inputs.push({ name, location, shape });
    if (example !== undefined) this.example.set(name, example);
    return name;
  }

  isSecret(name: string, value: string, location: string): boolean {
    return isCredential(name, value, location) || this.repeatsSecret(value);
  }

  /** Short secrets are left out: `admin` in a path is not the user name. */
  repeatsSecret(text: string): boolean {
    return [...this.secrets.values()].some((secret) => secret.length >= 10 && text.includes(secret));
  }

  /** Gives the text that stands in the tool in place of a credential. */
  addSecret(label: string, value: string): string {
    if (this.secrets.size > MAX_SECRETS) throw new Inexpressible(`The command holds over ${MAX_SECRETS} credentials.`);
    const known = [...this.secrets].find(([, secret]) => secret === value);
    if (known) return secretPlaceholder(known[0]);
    const isBlank = blankIn(value) !== undefined;
    // `$KEY`, and `$EMAIL/token`, name their own secrets.
    if (/^(?:\$\{\w+\}|\$\w+|[/:@.-][a-z]{0,8})+$/.test(value) && (isBlank || /\$\{?[A-Z]{2}/.test(value))) {
      const filled = this.withVariables(value);
      if (filled !== value) return filled;
    }
    const name = this.#secretNames.claim(secretName(this.#hostname, label));
    if (isBlank) return this.#unset(name);
    this.secrets.set(name, value);
    return secretPlaceholder(name);
  }

  withVariables(text: string): string {
    return asFixedText(text).replace(VARIABLE, (_, braced, bare) => this.#unset((braced ?? bare).toUpperCase()));
  }

  #unset(name: string): string {
    if (!this.#secretNames.has(name)) this.#secretNames.claim(name);
    this.notes.add(`The command does not hold the value of ${name}. Set that secret.`);
    return secretPlaceholder(name);
  }
}
