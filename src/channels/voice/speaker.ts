import type { DraftEvent, Message } from "../../api/messages.js";
import { endsChoices } from "../../protocol/open-choices.js";
import { textAfter } from "../../protocol/turn-text.js";
import { speakChoices } from "./choices.js";
import { type Line, voicePhrases } from "./phrases.js";
import type { Playback } from "./playback.js";
import { sayable, spellAddress } from "./sayable.js";
import { splitFinished } from "./sentences.js";

/** A call that ends sooner needs no word. */
const FILLER_MS = { first: 500, again: 10_000 };

interface Drafting {
  id: string;
  written: string;
  unsaid: string;
  /** Some of it has been written since its last call. */
  isUnderWay?: boolean;
  isCutOff?: boolean;
}

/** Speaks a conversation: a reply sentence by sentence as it is written, and any other message whole. */
export class Speaker {
  language: string;
  /** The open choices that were spoken with numbers, in their order. */
  numbered: string[] = [];
  readonly #playback: Playback;
  #draft?: Drafting;
  #filler?: NodeJS.Timeout;

  constructor(playback: Playback, language: string) {
    this.#playback = playback;
    this.language = language;
  }

  line(name: Line): void {
    this.#playback.say(voicePhrases(this.language)[name]);
  }

  /** Asks whether a dictated email address is right. */
  readBack(id: string, address: string): void {
    const { heardAddress, isRight, approvalKeys } = voicePhrases(this.language);
    this.#playback.say(`${heardAddress} ${spellAddress(address, this.language)}.`, false);
    this.#playback.watch(id, `${isRight} ${approvalKeys}`);
  }

  draft(event: DraftEvent): void {
    if (event.type === "turn_started") this.#draft = { id: event.turn_id, written: "", unsaid: "" };
    const draft = this.#draft;
    if (!draft) return;
    if (event.type === "text") {
      clearTimeout(this.#filler);
      const [finished, unsaid] = splitFinished(textAfter(draft.unsaid, event));
      Object.assign(draft, { written: textAfter(draft.written, event), unsaid, isUnderWay: true });
      if (!draft.isCutOff) this.#playback.say(sayable(finished, this.language), false);
    } else if (event.type === "text_withdrawn") {
      // Whole sentences have gone to be spoken, and cannot be called back. The unfinished one is never said.
      Object.assign(draft, { written: textAfter(draft.written, event), unsaid: textAfter(draft.unsaid, event) });
      // What comes in its place is a new answer, which an interruption before its first word does not silence.
      draft.isUnderWay = draft.unsaid !== "";
      if (!draft.isCutOff) this.#fillAfter(FILLER_MS.first);
    } else if (event.type === "call_started") {
      if (draft.isUnderWay && !draft.isCutOff) this.#playback.say(sayable(draft.unsaid, this.language));
      // Whatever was interrupted before it, the caller has to hear what came of a call.
      Object.assign(draft, { unsaid: "", isUnderWay: false, isCutOff: false });
      this.#fillAfter(FILLER_MS.first);
    }
  }

  /** Says what its draft has left unsaid. */
  message(message: Message): void {
    const { text, turn_id, follow_up, confirmation } = message;
    if (endsChoices(message)) this.numbered = [];
    const draft = !follow_up && turn_id === this.#draft?.id ? this.#draft : undefined;
    if (draft) this.dropDraft();
    if (draft?.isCutOff) return;
    const rest = draft && text.startsWith(draft.written) ? draft.unsaid + text.slice(draft.written.length) : text;
    const { words, numbered } = speakChoices(message, this.language);
    if (words) this.numbered = numbered;
    this.#playback.say([sayable(rest, this.language), words].filter(Boolean).join(" "), !confirmation);
    if (confirmation) this.#playback.watch(confirmation.id, voicePhrases(this.language).approvalKeys);
  }

  /** To talk over a filler line, or an earlier reply, does not silence an answer that has yet to begin. */
  interrupt(): void {
    if (this.#draft?.isUnderWay) this.#draft.isCutOff = true;
  }

  dropDraft(): void {
    clearTimeout(this.#filler);
    this.#draft = undefined;
  }

  #fillAfter(ms: number): void {
    clearTimeout(this.#filler);
    this.#filler = setTimeout(() => {
      this.line("filler");
      this.#fillAfter(FILLER_MS.again);
    }, ms);
  }
}
