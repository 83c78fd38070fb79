import type { TestResult } from "../../../../../src/api/tools.js";

const MAX_SHOWN = 100_000;
const TOKEN = /"(?:[^"\\]|\\.)*"|[{[]\s*[}\]]|[^\s"]/g;

/** Indents JSON without parsing it into values, so that a long number keeps every digit. Other text stays as it is. */
export function indented(text: string): string {
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  let depth = 0;
  const line = (): string => `\n${"  ".repeat(Math.min(depth, 30))}`;
  return Array.from(text.matchAll(TOKEN), ([token]) => {
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth--;
    if (token === "{" || token === "[" || token === ",") return token + line();
    if (token === "}" || token === "]") return line() + token;
    return token === ":" ? ": " : token;
  }).join("");
}

function bodyText(body: string): string {
  return body.length > MAX_SHOWN ? `${body.slice(0, MAX_SHOWN)}\n… and more` : indented(body);
}

function headerLines(headers: Record<string, string>): string[] {
  return Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
}

export function requestText({ method, url, headers, body }: NonNullable<TestResult["request"]>): string {
  return [`${method} ${url}`, ...headerLines(headers), ...(body ? ["", bodyText(body)] : [])].join("\n");
}

export function responseText({ body }: NonNullable<TestResult["response"]>): string {
  return bodyText(body) || "(no body)";
}

export function responseHeadersText({ headers }: NonNullable<TestResult["response"]>): string {
  return headerLines(headers).join("\n");
}
