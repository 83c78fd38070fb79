import { buffer } from "node:stream/consumers";
import yauzl, { type Entry } from "yauzl";

/** The parts of a Word or Excel file, which is a zip archive of XML. */
export interface Archive {
  exists(name: string): boolean;
  read(name: string): Promise<string>;
}

const maxEntries = 10_000;
/** How the formats from before 2007 start, and the newer ones when they have a password. */
const compoundFile = "d0cf11e0";

/** Only the parts that are read are unpacked, up to `maxMegabytes` in all. */
export async function openArchive(bytes: Uint8Array, kind: string, maxMegabytes: number): Promise<Archive> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.toString("hex", 0, 4) === compoundFile)
    throw new Error(`it has a password, or is in an old format. Save it as ${kind} without a password`);
  const damaged = (cause: unknown): never => {
    throw new Error(`it is damaged, or not a ${kind} file`, { cause });
  };
  const zip = await yauzl.fromBufferPromise(file).catch(damaged);
  if (zip.entryCount > maxEntries) throw new Error("it is an archive of over 10,000 files");
  const entries = new Map<string, Entry>();
  try {
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  } catch (cause) {
    damaged(cause);
  }

  let unpacked = 0;
  return {
    exists: (name) => entries.has(name.toLowerCase()),
    async read(name): Promise<string> {
      const entry = entries.get(name.toLowerCase()) ?? damaged(name);
      // yauzl stops at a part that is larger than it says, so this size can be trusted.
      unpacked += entry.uncompressedSize;
      if (unpacked > maxMegabytes * 2 ** 20) throw new Error(`its text unpacks to over ${maxMegabytes} MB. Split it`);
      return new TextDecoder().decode(await zip.openReadStreamPromise(entry).then(buffer).catch(damaged));
    },
  };
}
