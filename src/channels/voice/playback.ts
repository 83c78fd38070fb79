import type { Frame, OutgoingFrame } from "./frames.js";

/** No voice says a letter in less time, and hardly any takes longer. */
const LETTER_MS = { fastest: 35, slowest: 100 };
const LONGEST_WAIT_MS = 15_000;
const ENDING_LETTERS = 40;
const OPENING_LETTERS = 6;

interface Watched {
  id: string;
  ending: string;
  notBefore: number;
  played: string;
  /** What is said after it. */
  next: string;
  /** Settled by the first interruption. */
  wasHeard?: boolean;
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Twilio does not document whether an utterance begins with the reply, or with the piece that was playing. */
function isPast({ ending, next }: Watched, utterance: string): boolean {
  const letters = lettersOf(utterance);
  return letters.includes(ending) || letters.startsWith(next.slice(0, OPENING_LETTERS));
}

/** Gives Twilio words to say, and keeps track of how much of them the caller can have heard. */
export class Playback {
  readonly #send: (frame: OutgoingFrame) => void;
  readonly #now: () => number;
  #earliestEnd = 0;
  #latestEnd = 0;
  #ending = "";
  #isSpeaking = false;
  #watched?: Watched;
  #onQuiet = new Set<() => void>();

  constructor(send: (frame: OutgoingFrame) => void, now: () => number) {
    this.#send = send;
    this.#now = now;
  }

  /** Twilio may hold words back until `last`. */
  say(words: string, last = true): void {
    if (!words && !last) return;
    const letters = lettersOf(words);
    this.#earliestEnd = Math.max(this.#earliestEnd, this.#now()) + letters.length * LETTER_MS.fastest;
    this.#latestEnd = Math.max(this.#latestEnd, this.#now()) + letters.length * LETTER_MS.slowest;
    this.#ending = (this.#ending + letters).slice(-ENDING_LETTERS);
    this.#send({ type: "text", token: words && `${words} `, last });
  }

  /** What was said last is the request for this approval or read-back. `hint` follows it, and need not be heard. */
  watch(id: string, hint: string): void {
    this.#watched = { id, ending: this.#ending, notBefore: this.#earliestEnd, played: "", next: lettersOf(hint) };
    this.say(hint);
  }

  /** Nothing that has been said so far counts as heard. */
  forgetHeard(): void {
    this.#watched = undefined;
  }

  /** When the voice ended, or will have at the latest. */
  get endsAt(): number {
    return this.#latestEnd;
  }

  /** The approval whose request has been played to its end by now. */
  get heard(): string | undefined {
    if (!this.#watched) return undefined;
    const { id, ending, notBefore, played, wasHeard } = this.#watched;
    const isOver = this.#now() >= notBefore && (!this.#isSpeaking || played.includes(ending));
    return (wasHeard ?? isOver) ? id : undefined;
  }

  note(frame: Extract<Frame, { type: "info" | "interrupt" }>): void {
    const watched = this.#watched;
    if (frame.type === "interrupt") {
      if (watched)
        watched.wasHeard ??= this.#now() >= watched.notBefore && isPast(watched, frame.utteranceUntilInterrupt);
      this.#earliestEnd = 0;
      this.quiet();
    } else if (frame.name === "tokensPlayed") {
      if (watched && !watched.played.includes(watched.ending)) watched.played += lettersOf(frame.value);
    } else if (frame.value === "on") this.#isSpeaking = true;
    else this.quiet();
  }

  /** Nothing is being said any more. */
  quiet(): void {
    this.#isSpeaking = false;
    this.#latestEnd = this.#now();
    for (const listener of this.#onQuiet) listener();
  }

  /** Ending a session can cut off what is still being said. */
  finished(): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        this.#onQuiet.delete(done);
        resolve();
      };
      const timer = setTimeout(done, Math.min(Math.max(0, this.#latestEnd - this.#now()), LONGEST_WAIT_MS));
      this.#onQuiet.add(done);
    });
  }
}
