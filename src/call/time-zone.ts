import { LRUCache } from "lru-cache";

const zones = new LRUCache<string, string>({
  max: 600,
  memoMethod(timeZone): string {
    try {
      return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    } catch {
      return "UTC";
    }
  },
});

/** A time zone comes from the visitor's browser. One that `Intl` does not know counts as none, which is UTC. */
export function knownTimeZone(timeZone: string | undefined): string {
  return timeZone ? zones.memo(timeZone) : "UTC";
}
