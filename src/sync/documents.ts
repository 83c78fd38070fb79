import { readKnowledgeFiles } from "../project/knowledge.js";
import { ProjectError } from "../project/problem.js";

export interface Text {
  name: string;
  text: string;
  url: string | null;
}

export const TEXT_FIELDS = ["text", "url"];

/** Each file of `knowledge/` as the text that a server keeps of it, named by its title. */
export async function readTexts(dir: string): Promise<(Text & { file: string })[]> {
  const files: string[] = [];
  const { documents, problems } = await readKnowledgeFiles(dir, (file) => files.push(file));
  if (problems.length > 0) throw new ProjectError(problems);
  const seen = new Map<string, number>();
  return documents.map(({ title, text, url = null }, index) => {
    const nth = (seen.get(title) ?? 0) + 1;
    seen.set(title, nth);
    return { name: nth > 1 ? `${title.slice(0, 190)} (${nth})` : title, text, url, file: files[index] ?? "" };
  });
}
