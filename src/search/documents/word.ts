import mammoth from "mammoth";
import { openArchive } from "./archive.js";
import type { Content } from "./document.js";
import { readHtml } from "./html.js";

const maxMegabytes = 20;
/** mammoth holds every element in memory. */
const maxElements = 400_000;

/** mammoth does not know hidden text, but it can drop a highlight. */
const hidden = /<w:vanish(?: w:val="(?:1|true|on)")? ?\/>/g;
/** Nor does it know a double line through the words. */
const doubleStrike = /<w:dstrike(?: w:val="(?:1|true|on)")? ?\/>/g;
const styleMap = ["highlight[color='hidden'] => !", "p[style-name='Title'] => h1.title:fresh"];

export async function readWord(bytes: Uint8Array): Promise<Content> {
  const archive = await openArchive(bytes, ".docx", maxMegabytes);
  let elements = 0;
  async function read(name: string): Promise<string> {
    const xml = await archive.read(name);
    for (const _ of xml.matchAll(/<[^/]/g))
      if (++elements > maxElements) throw new Error("it is too long to read as one file. Split it");
    return xml.replace(hidden, '<w:highlight w:val="hidden"/>').replace(doubleStrike, "<w:strike/>");
  }
  // With a `file`, which its types leave out, mammoth unpacks nothing itself, and so our limits hold.
  const input = { file: { exists: archive.exists, read } } as unknown as { buffer: Buffer };
  const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
  const { value } = await mammoth
    .convertToHtml(input, { styleMap, includeEmbeddedStyleMap: false, convertImage })
    .catch((cause: Error) => {
      throw /^its? /.test(cause.message) ? cause : new Error("it is damaged, or not a .docx file", { cause });
    });
  // A title ranks above the headings.
  const hasTitle = value.includes('<h1 class="title">');
  return readHtml(hasTitle ? value.replace(/<h([1-5])>(.*?)<\/h\1>/g, lower) : value);
}

function lower(_heading: string, level: string, words: string): string {
  return `<h${Number(level) + 1}>${words}</h${Number(level) + 1}>`;
}
