import type { Send } from "./sends.js";

/** Which parts of a split message are still owed: those that bounced, then those that never left. */
export type Progress = Pick<Send, "parts_sent" | "parts_bounced">;

function bouncedOf({ parts_bounced }: Progress): number[] {
  return JSON.parse(parts_bounced ?? "[]");
}

/** Past the last part when none is owed. */
export function nextPart(progress: Progress): number {
  return Math.min(progress.parts_sent, ...bouncedOf(progress));
}

export function afterSend(progress: Progress, part: number): Progress {
  const bounced = bouncedOf(progress).filter((one) => one !== part);
  return { parts_sent: Math.max(progress.parts_sent, part + 1), parts_bounced: JSON.stringify(bounced) };
}

export function afterBounce(progress: Progress, part: number): Progress {
  return { parts_sent: progress.parts_sent, parts_bounced: JSON.stringify([...bouncedOf(progress), part]) };
}
