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
