import { basename } from "node:path";
import type { KnowledgeDocument } from "../assistant/knowledge/index.js";
import type { Transport } from "../egress/transport.js";
import { DocumentError, lossesOf, maxDocumentBytes, readDocument, readUrl } from "../search/documents/index.js";
import { filesIn, readBytes } from "./files.js";
import { type Problem, ProjectError } from "./problem.js";

export interface ProjectKnowledge {
  documents: KnowledgeDocument[];
  /** What could not be read. The rest is still used. */
  problems: Problem[];
}

/** Reads `knowledge/`, saying which file it is at. */
export async function readKnowledgeFiles(dir: string, onFile?: (file: string) => void): Promise<ProjectKnowledge> {
  const knowledge: ProjectKnowledge = { documents: [], problems: [] };
  for (const file of filesIn(dir, "knowledge")) {
    onFile?.(file);
    try {
      const document = await readDocument({ name: basename(file), bytes: readBytes(file, maxDocumentBytes) });
      knowledge.documents.push(document);
      knowledge.problems.push(...lossesOf(document, file).map((loss) => problemOf(loss, file)));
    } catch (error) {
      if (error instanceof ProjectError) knowledge.problems.push(...error.problems);
      else if (error instanceof DocumentError) knowledge.problems.push(problemOf(error, file));
      else throw error;
    }
  }
  return knowledge;
}

export async function readKnowledgeUrl(url: string, transport: Transport, crawl = true): Promise<ProjectKnowledge> {
  const { documents, problems } = await readUrl(url, transport, { crawl });
  return { documents, problems: problems.map((error) => problemOf(error, error.source)) };
}

function problemOf({ source, message }: DocumentError, file: string): Problem {
  return { file, message: message.replace(`${source}: `, "") };
}
