// The thread that reads one PDF. It answers with Markdown, or ends with an error that says why it cannot.
import { parentPort, workerData } from "node:worker_threads";
import { getDocumentProxy } from "unpdf";
import { type Line, markdownOfPages } from "./pdf-layout.js";

async function readPages(bytes: Uint8Array): Promise<Line[][]> {
  const pdf = await getDocumentProxy(bytes, { verbosity: 0 });
  const pages: Line[][] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const lines: Line[] = [];
    let line: Line | undefined;
    for (const item of (await page.getTextContent()).items) {
      if (!("str" in item)) continue;
      if (!line && item.str.trim()) {
        line = { text: "", size: Math.round(item.height), y: item.transform[5] };
        lines.push(line);
      }
      if (line) line.text += item.str;
      if (item.hasEOL) line = undefined;
    }
    pages.push(lines);
    page.cleanup();
  }
  return pages;
}

const pages = await readPages(workerData).catch((error: Error) => {
  if (error.name === "PasswordException") throw new Error("it is encrypted. Save a copy without the password");
  throw new Error(`it is damaged, or not a PDF (${error.message})`);
});
parentPort?.postMessage(markdownOfPages(pages));
