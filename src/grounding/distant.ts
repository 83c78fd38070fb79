import type { Evidence } from "./sources.js";

/** More than a prompt holds, and little enough to search in every way without holding the event loop. */
const RECENT_CHARACTERS = { talk: 32_000, results: 256_000 };
const MOST_CLUES = 3;
const MESSAGES_PER_CLUE = 2;

/** Parts the evidence, which is newest first, so that a check's cost does not grow with the conversation. */
export function byDistance(all: Evidence[]): { evidence: Evidence[]; distant: Evidence[] } {
  const room = { ...RECENT_CHARACTERS };
  const evidence: Evidence[] = [];
  const distant: Evidence[] = [];
  for (const one of all) {
    const kind = one.source.from === "tool" ? "results" : "talk";
    if (room[kind] <= 0) distant.push(one);
    else {
      room[kind] -= one.raw.length;
      evidence.push(one);
    }
  }
  return { evidence, distant };
}

/** The distant messages that hold a value, or the codes and addresses in it, letter for letter. */
export function recall(distant: Evidence[], value: string): Evidence[] {
  if (distant.length === 0) return [];
  const codes = value.split(/[^\w@.+-]+|\.(?!\w)/).filter((word) => /[\d@]/.test(word));
  const clues = codes.length > 0 ? codes.sort((a, b) => b.length - a.length).slice(0, MOST_CLUES) : [value];
  return clues.flatMap((clue) => distant.filter(({ raw }) => raw.includes(clue)).slice(0, MESSAGES_PER_CLUE));
}
