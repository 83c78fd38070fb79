import { unescape as percentDecoded } from "node:querystring";
import { ImportError } from "../import-error.js";
import type { Option } from "./options.js";
import { readPayload, urlEncoded } from "./payload.js";

/** What curl would send, less the headers that it adds to every request. Header names are in lower case. */
export interface CurlRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string | null;
}

const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):\/\/?)?(?:([^/?#]*)@)?([^/?#]*)([^?#]*)(?:\?([^#]*))?/is;

/** `gap` says why the request is incomplete, when curl would have read part of it from a file. */
export function readRequest(
  options: Option[],
  stdin: string | undefined,
  source: string,
): { request: CurlRequest; gap?: string } {
  const all = (wanted: string): string[] => options.filter(({ name }) => name === wanted).map(({ value }) => value);
  const last = (name: string): string | undefined => all(name).at(-1);
  const isOn = (wanted: string): boolean =>
    options.findLast(({ name }) => name === wanted || name === `no-${wanted}`)?.name === wanted;

  const target = options.find(({ name }) => name === "url");
  if (!target) throw new ImportError("The command has no URL", source.trimEnd());
  const written = isOn("globoff") ? target.value : target.value.replace(/\\([[\]{}])/g, "$1");
  const [, scheme = last("proto-default") ?? "http", userInfo, host, path, query] = URL_PARTS.exec(written) ?? [];
  if (!host) throw new ImportError("The URL has no host", source.slice(0, target.start));

  const payload = readPayload(options, stdin);
  const inQuery = isOn("get");
  const hasBody = !inQuery && payload.contentType !== undefined;
  const upload = last("upload-file");
  const added = all("url-query").map((value) => (value.startsWith("+") ? value.slice(1) : urlEncoded(value)));
  const search = [query, inQuery && payload.text, ...added].filter(Boolean).join("&");
  const fileName =
    upload && /^\/?$|\/$/.test(path ?? "")
      ? upload
          .split(/[\\/]/)
          .at(-1)
          ?.replace(/^[-.]$/, "")
      : "";
  const url = `${scheme.toLowerCase()}://${host}${path || "/"}${fileName}${search || query === "" ? `?${search}` : ""}`;

  const user = last("user") ?? (userInfo && percentDecoded(userInfo));
  const bearer = last("oauth2-bearer");
  const range = last("range") ?? last("continue-at")?.match(/^[1-9]\d*$/)?.[0];
  const challenged = ["digest", "ntlm", "negotiate", "anyauth", "aws-sigv4"].find(isOn);
  const implied = {
    authorization: bearer ? `Bearer ${bearer}` : user && !challenged ? basic(user) : undefined,
    "user-agent": last("user-agent"),
    referer: last("referer")?.replace(/;auto$/, ""),
    cookie: all("cookie")
      .filter((cookie) => cookie.includes("="))
      .join("; "),
    range: range && `bytes=${range}${range.includes("-") ? "" : "-"}`,
    "content-type": hasBody ? payload.contentType : undefined,
    accept: isOn("json") ? "application/json" : undefined,
    ...timeCondition(last("time-cond")),
  };

  const method = last("request") || (isOn("head") ? "HEAD" : upload !== undefined ? "PUT" : hasBody ? "POST" : "GET");
  const request = { method, url, headers: withHeaders(implied, all("header")), body: hasBody ? payload.text : null };
  if (challenged && user) return { request, gap: `A tool cannot sign in as --${challenged} does.` };
  if (added.includes(undefined)) return { request, gap: "--url-query reads a file. Paste the content in its place." };
  return { request, gap: payload.gap };
}

function basic(user: string): string {
  return `Basic ${Buffer.from(user.includes(":") ? user : `${user}:`).toString("base64")}`;
}

function timeCondition(value = ""): Record<string, string> {
  const date = value.replace(/^[-+=]/, "");
  const time = Date.parse(`${date} GMT`) || Date.parse(date);
  const name = value.startsWith("-") ? "if-unmodified-since" : "if-modified-since";
  return /\d{4}/.test(date) && time ? { [name]: new Date(time).toUTCString() } : {};
}

/** `Name: value` replaces what an option implies, `Name:` removes it, and `Name;` sends the header empty. */
function withHeaders(implied: Record<string, string | undefined>, lines: string[]): Record<string, string> {
  const given = new Map<string, string[]>();
  for (const line of lines) {
    const [, written, mark, rest = ""] = /^([^:;]+)(:|;\s*$)(.*)$/s.exec(line) ?? [];
    if (!written) continue;
    const name = written.trim().toLowerCase();
    const values = given.get(name) ?? [];
    if (mark !== ":" || rest.trim() !== "") values.push(rest.trim());
    given.set(name, values);
  }
  const kept = Object.entries(implied).filter(([name, value]) => value && !given.has(name));
  const sent = [...given].filter(([, values]) => values.length > 0);
  return Object.fromEntries([...kept, ...sent.map(([name, all]) => [name, all.join(name === "cookie" ? "; " : ", ")])]);
}
