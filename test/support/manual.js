import { readFileSync } from "node:fs";

export const page = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");

/** The fenced blocks of one language on a page of the manual. */
export function codeBlocks(name, language) {
  const blocks = Array.from(page(name).matchAll(/^```(\w+)\n(.*?)^```/gms));
  return blocks.filter(([, written]) => written === language).map(([, , code]) => code);
}
