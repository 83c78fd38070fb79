import type { Issue } from "./invalid-tool.js";

const MAX_DEPTH = 64;
const MAX_VALUES = 200_000;

/** What keeps a value from being JSON of a sane size. It stops early, also where one part is shared many times over. */
export function jsonIssue(root: unknown): Issue | undefined {
  const path: string[] = [];
  let values = 0;

  function problemWith(value: unknown): string | undefined {
    if (++values > MAX_VALUES) return `A definition holds at most ${MAX_VALUES} values. Make this one smaller.`;
    if (value === null || value === undefined || typeof value === "string" || typeof value === "boolean") return;
    if (Number.isFinite(value)) return;
    if (!Array.isArray(value) && Object.prototype.toString.call(value) !== "[object Object]") {
      return "This is not a JSON value. Write it as text, in quotes.";
    }
    if (path.length === MAX_DEPTH) return `Nest a definition at most ${MAX_DEPTH} deep.`;
    for (const [key, inner] of Object.entries(value)) {
      path.push(key);
      const problem = problemWith(inner);
      if (problem) return problem;
      path.pop();
    }
  }

  const message = problemWith(root);
  return message === undefined ? undefined : { path: path.slice(0, 8).join("."), message };
}
