import type { Header } from "postal-mime";
import type { Bounce } from "../events.js";
import { oneLine } from "./content.js";
import { ourMessageIn } from "./threading.js";

/** A delivery report (RFC 3464) that gives up on a mail of ours, whose headers it repeats. `id` is the report's own. */
export function bounceIn(headers: Header[], raw: Buffer, id: string): Bounce | undefined {
  if (!headers.some(({ key, value }) => key === "content-type" && /^multipart\/report\b/i.test(value)))
    return undefined;
  const report = raw.toString("latin1", 0, 262_144);
  const ids = Array.from(report.matchAll(/^Message-ID:\s{0,9}(\S+)/gim), ([, one = ""]) => ourMessageIn(one));
  const about = ids.find(Boolean);
  if (!about || !/^Action: ?failed/im.test(report)) return undefined;
  const reason = /^Diagnostic-Code: ?(?:smtp; ?)?(.+)/im.exec(report)?.[1];
  return { type: "bounce", id, about, error: oneLine(`The mail came back. ${reason ?? ""}`) };
}
