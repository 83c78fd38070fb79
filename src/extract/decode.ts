import { createRequire } from "node:module";

const MARKS = Object.entries({ "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] });

/** The encoding that a byte order mark names. HTML's full sniffer would add 30 ms to the start of every command. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  return MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte))?.[0];
}

/** A file's text: UTF-8, or UTF-16 as PowerShell's `>` writes it. Anything else gives nothing, never garbled text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(markedEncoding(bytes), { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

export const NOT_TEXT = "is not UTF-8. Save it again with that encoding.";

/**
 * A decoder for a character set's label, as the Encoding Standard defines it. Node 20's own misreads windows-1252 and
 * several others. The library is slow to load, and most text is UTF-8.
 */
export function decoderFor(label: string): InstanceType<typeof TextDecoder> {
  if (/^utf-?8$/i.test(label)) return new TextDecoder();
  const library: typeof import("@exodus/bytes/encoding.js") = createRequire(import.meta.url)(
    "@exodus/bytes/encoding.js",
  );
  try {
    return new library.TextDecoder(label);
  } catch {
    // Labels such as `binary` and `utf8mb4` are common, and name no encoding.
    return new TextDecoder();
  }
}
