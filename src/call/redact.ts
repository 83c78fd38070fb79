import type { Json } from "../protocol/json.js";

const REDACTED = "[redacted]";
/** Anything shorter, such as the `x` that some APIs take as a password, would blank out ordinary data. */
const SHORTEST = 4;

/** A value that must not come back, however the API spells it. */
export class Secret {
  readonly value: string;
  /** The longest piece that no encoding changes. Looking for it is far cheaper than building the pattern. */
  readonly #anchor: string;
  #pattern?: RegExp;

  constructor(value: string) {
    this.value = value;
    this.#anchor = value.split(/[^A-Za-z\d]+/).reduce((longest, run) => (run.length > longest.length ? run : longest));
  }

  mayBeIn(text: string): boolean {
    return text.includes(this.#anchor);
  }

  removeFrom(text: string): string {
    if (!this.mayBeIn(text)) return text;
    this.#pattern ??= new RegExp(Array.from(this.value.toWellFormed(), spellings).join(""), "g");
    return text.replace(this.#pattern, REDACTED);
  }
}

/** Each value as it is and in Base64, longest first so that one inside another leaves nothing behind. */
export function secretsOf(...values: string[]): Secret[] {
  return values
    .filter((value) => value.length >= SHORTEST)
    .flatMap((value) => [Buffer.from(value).toString("base64").replace(/=+$/, ""), value])
    .sort((a, b) => b.length - a.length)
    .map((value) => new Secret(value));
}

export function redactText(text: string, secrets: readonly Secret[]): string {
  return secrets.reduce((rest, secret) => secret.removeFrom(rest), text);
}

/** `source` is the text that the value was parsed from, which usually shows at a glance that there is nothing to do. */
export function redactJson(value: Json, source: string, secrets: readonly Secret[]): Json {
  const suspects = source.includes("\\u00") ? secrets : secrets.filter((secret) => secret.mayBeIn(source));
  return suspects.length === 0 ? value : redactInside(value, suspects);
}

/** Text that was cut may end in the first part of a secret, which no pattern would find. */
export function withoutCutSecret(text: string, secrets: readonly Secret[]): string {
  for (const { value } of secrets) {
    for (let length = Math.min(value.length - 1, text.length); length >= SHORTEST; length--) {
      if (text.endsWith(value.slice(0, length))) return text.slice(0, -length) + REDACTED;
    }
  }
  return text;
}

function redactInside(value: Json, secrets: readonly Secret[]): Json {
  if (typeof value === "string") return redactText(value, secrets);
  if (typeof value === "number") return secrets.some((secret) => secret.value === String(value)) ? REDACTED : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((element) => redactInside(element, secrets));
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [redactText(key, secrets), redactInside(inner, secrets)]),
  );
}

/** A pattern for one character: as it is, escaped for JSON, or percent-encoded (once or twice). */
function spellings(character: string): string {
  if (/[A-Za-z\d]/.test(character)) return character;
  const eitherCase = (hex: string): string => hex.replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  const literal = units.map((unit) => `\\u${unit}`).join("");
  const json = units.map((unit) => `\\\\u${eitherCase(unit)}`).join("");
  const percent = Array.from(
    Buffer.from(character),
    (byte) => `%(?:25)?${eitherCase(byte.toString(16).padStart(2, "0"))}`,
  ).join("");
  const others = { " ": "|\\+", "\n": "|\\\\n", "\r": "|\\\\r", "\t": "|\\\\t" }[character] ?? "";
  return `(?:${percent}|${json}|\\\\?${literal}${others})`;
}
