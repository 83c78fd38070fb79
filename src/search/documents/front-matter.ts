import { isObject } from "../../protocol/json.js";
import type { Content } from "./document.js";

const frontMatter = /^\s*---[ \t]*\n([\w#][\s\S]{0,20000}?)\n---[ \t]*(?:\n|$)/;

/** Takes `title` and `url` from the front matter. The rest of it is for the owner's tools, not for visitors. */
export async function readMarkdown(text: string): Promise<Content> {
  const [whole, yaml] = frontMatter.exec(text) ?? [];
  if (!whole || !yaml) return { text };
  const { parseDocument } = await import("yaml");
  const parsed = parseDocument(yaml, { schema: "failsafe" });
  const fields: unknown = parsed.toJS();
  // Prose between two rules is not front matter.
  if (!isObject(fields)) return { text };
  const [error] = parsed.errors;
  if (error) throw new Error(`its front matter is not valid YAML: ${error.message.split(" at line")[0]}`);
  const { title, url } = fields;
  return {
    text: text.slice(whole.length),
    title: typeof title === "string" ? title : undefined,
    url: typeof url === "string" && /^https?:\/\/\S+$/i.test(url) ? url : undefined,
  };
}
