import type { Option } from "./options.js";

/** What the data options add up to. */
export interface Payload {
  text: string | null;
  contentType?: string;
  /** Why `text` is not all that curl would send. */
  gap?: string;
}

const DATA_OPTIONS = new Set(["data", "data-ascii", "data-binary", "data-raw", "data-urlencode", "json"]);
const BOUNDARY = "splicebox-boundary";
const FROM_FILE =
  "The command reads its data from a file, which an import never opens. Paste the content in its place.";

export function readPayload(options: Option[], stdin: string | undefined): Payload {
  const parts = options.filter(({ name }) => name === "form" || name === "form-string");
  if (parts.length > 0) return multipart(parts);
  if (options.some(({ name }) => name === "upload-file")) {
    return { text: null, gap: "The command uploads a file, which a tool cannot do." };
  }
  let text: string | null = null;
  for (const option of options.filter(({ name }) => DATA_OPTIONS.has(name))) {
    const piece = dataOf(option, stdin);
    if (piece === undefined) return { text: null, contentType: typeOf(options), gap: FROM_FILE };
    text = text !== null && option.name !== "json" ? `${text}&${piece}` : (text ?? "") + piece;
  }
  return text === null ? { text } : { text, contentType: typeOf(options) };
}

function typeOf(options: Option[]): string {
  return options.some(({ name }) => name === "json") ? "application/json" : "application/x-www-form-urlencoded";
}

function dataOf({ name, value }: Option, stdin: string | undefined): string | undefined {
  if (name === "data-urlencode") return urlEncoded(value);
  if (name === "data-raw" || !value.startsWith("@")) return value;
  if (value !== "@-") return undefined;
  return name === "data" || name === "data-ascii" ? stdin?.replaceAll("\n", "") : stdin;
}

/** The value of `--data-urlencode` or `--url-query`: `content`, `=content` or `name=content`. `name@file` gives nothing. */
export function urlEncoded(value: string): string | undefined {
  const equals = value.indexOf("=");
  if (equals < 0 && value.includes("@")) return undefined;
  // The shell would expand a variable before curl encodes it, so it stays readable.
  const content = value
    .slice(equals + 1)
    .replace(/(\$\{\w+\}|\$[A-Z_][A-Z\d_]*)|[^\w.~-]/gu, (char, variable) => variable ?? percentEncoded(char));
  return equals > 0 ? `${value.slice(0, equals)}=${content}` : content;
}

function percentEncoded(char: string): string {
  return char === " " ? "+" : Buffer.from(char).toString("hex").toUpperCase().replace(/../g, "%$&");
}

function multipart(parts: Option[]): Payload {
  const contentType = `multipart/form-data; boundary=${BOUNDARY}`;
  if (parts.some(({ name, value }) => name === "form" && /^[^=]*=[@<]/.test(value))) {
    return { text: null, contentType, gap: "The command uploads a file, which a tool cannot do." };
  }
  const sections = parts.map(({ name, value }) => {
    const [, field, written = ""] = /^([^=]*)=?(.*)$/s.exec(value) ?? [];
    const content =
      name === "form"
        ? written
            .replace(/;type=[^;]*$/, "")
            .replace(/^"(.*)"$/s, (_, quoted: string) => quoted.replace(/\\(["\\])/g, "$1"))
        : written;
    return `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${field}"\r\n\r\n${content}\r\n`;
  });
  return { text: `${sections.join("")}--${BOUNDARY}--\r\n`, contentType };
}
