import { phrasesFor } from "../../../assistant/phrases/index.js";
import { labelAtNumber } from "../../../channels/voice/choices.js";
import { ENDINGS, type Frame, type OutgoingFrame } from "../../../channels/voice/frames.js";
import { Keypad } from "../../../channels/voice/keypad.js";
import { Playback } from "../../../channels/voice/playback.js";
import { Speaker } from "../../../channels/voice/speaker.js";
import type { VoiceLink } from "../../../channels/voice/ticket.js";
import { changeConversation } from "../../conversations/change.js";
import { inThread, visibleTo } from "../../conversations/sender.js";
import { awaitsCode } from "../../conversations/verification/code.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import type { Admitted } from "./admit.js";
import { hear, type ReadBack } from "./hear.js";
import { Narration } from "./narration.js";
import { END_AFTER_WARNING_MS, silenceAllowedMs, WARN_AFTER_MS } from "./silence.js";
import { beginTransfer, undoTransfer } from "./transfer.js";

const ANSWER_KEYS: Record<string, "yes" | "no"> = { 1: "yes", 2: "no" };
/** A word or two says too little of a language. */
const TELLING_CHARACTERS = 15;

/** Joins one socket to its conversation. Both directions go through one queue, and so keep their order. */
export class Call {
  readonly #services: Services;
  readonly #settings: VoiceLink["settings"];
  readonly #admitted: Admitted;
  readonly #send: (frame: OutgoingFrame) => void;
  readonly #playback: Playback;
  readonly #speaker: Speaker;
  readonly #keypad = new Keypad(() => this.#inOrder(() => this.#hear(this.#keypad.take())));
  #narration?: Narration;
  #queue: Promise<unknown> = Promise.resolve();
  #isOver = false;
  #readBack?: ReadBack;
  #callerSpokeAt: number;
  /** What has been said of the present silence. Any other words end it. */
  #silence?: "warned" | "ending";

  constructor(services: Services, { settings }: VoiceLink, admitted: Admitted, send: (frame: OutgoingFrame) => void) {
    this.#services = services;
    this.#settings = settings;
    this.#admitted = admitted;
    this.#send = send;
    this.#callerSpokeAt = services.store.now();
    this.#playback = new Playback((frame) => {
      this.#silence = undefined;
      send(frame);
    }, services.store.now);
    this.#speaker = new Speaker(this.#playback, settings.language);
    this.#inOrder(() => this.#join());
  }

  /** What had been heard is judged now, and not when the frame's turn in the queue comes. */
  receive(frame: Frame): void {
    const { heard } = this.#playback;
    if (frame.type === "prompt" || frame.type === "dtmf" || frame.type === "interrupt") {
      this.#callerSpokeAt = this.#services.store.now();
      this.#silence = undefined;
    }
    if (frame.type === "prompt") this.#inOrder(() => this.#hear(frame.voicePrompt.trim(), heard, frame.lang));
    if (frame.type === "dtmf") this.#inOrder(() => this.#press(frame.digit, heard));
    if (frame.type === "interrupt") this.#speaker.interrupt();
    if (frame.type === "interrupt" || frame.type === "info") this.#playback.note(frame);
  }

  /** Warns a caller when nobody has spoken for a while, and then ends the call, since Twilio bills by the minute. */
  checkSilence(): void {
    const { store } = this.#services;
    const silentMs = (): number => store.now() - Math.max(this.#callerSpokeAt, this.#playback.endsAt);
    this.#inOrder(async () => {
      if (this.#isOver || silentMs() < WARN_AFTER_MS.nothing) return;
      if (this.#silence === "warned") {
        if (silentMs() >= END_AFTER_WARNING_MS) void this.#sayGoodbye();
      } else if (!this.#silence && (await silenceAllowedMs(store, this.#admitted.arrival)) <= silentMs()) {
        // An "okay" to the warning must not approve what was asked before it.
        this.#playback.forgetHeard();
        this.#speaker.line("stillHere");
        this.#silence = "warned";
      }
    });
  }

  /** For a server that is stopping. The running turn is spoken, and then Twilio moves the call to another. */
  async leave(): Promise<void> {
    await this.#services.store.scheduler.idle();
    await this.#inOrder(() => this.#narration?.catchUp());
    this.#narration?.stop();
    await this.#playback.finished();
    this.#end(ENDINGS.reconnect);
  }

  /** What the caller said before this is still stored and answered. */
  close(): void {
    this.#isOver = true;
    this.#narration?.stop();
    this.#playback.quiet();
    this.#keypad.take();
  }

  #inOrder(step: () => unknown): Promise<unknown> {
    const { lifetime, log } = this.#services;
    this.#queue = this.#queue.then(step).catch((err) => {
      if (!(err instanceof Problem)) log.error({ err }, "a step of a phone call failed");
      this.#speaker.line("trouble");
    });
    return lifetime.finish(this.#queue);
  }

  async #join(): Promise<void> {
    const { arrival, ticket } = this.#admitted;
    const id = await inThread(this.#services, arrival, {}, async (change) => {
      if (this.#settings.any_language) this.#speaker.language = change.conversation.language ?? this.#speaker.language;
      if (ticket.unanswered) await undoTransfer(change, this.#speaker.language);
      return change.conversation.id;
    });
    this.#follow(id);
  }

  /** When a proven identity lapses, the call goes on in a new conversation. */
  #follow(id: string): void {
    if (this.#isOver || id === this.#narration?.id) return;
    this.#narration?.stop();
    this.#narration = new Narration(this.#services, id, {
      speaker: this.#speaker,
      inOrder: (step) => this.#inOrder(step),
      onWaiting: () => this.#settings.transfer_number && this.#transfer(id),
      onLost: () => this.#end(ENDINGS.reconnect),
    });
  }

  async #hear(text: string, heard?: string, detected?: string): Promise<void> {
    if (!text) return;
    if (this.#settings.any_language && detected && text.length >= TELLING_CHARACTERS) this.#speaker.language = detected;
    const { language, numbered } = this.#speaker;
    this.#speaker.numbered = [];
    const utterance = {
      text: labelAtNumber(text, numbered, language) ?? text,
      language,
      heard,
      readBack: this.#readBack,
    };
    const { conversationId, line, readBack } = await hear(this.#services, this.#admitted.arrival, utterance);
    this.#readBack = readBack;
    if (line) this.#speaker.line(line);
    if (readBack) this.#speaker.readBack(readBack.id, readBack.address);
    this.#follow(conversationId);
  }

  async #press(key: string, heard: string | undefined): Promise<void> {
    const { store } = this.#services;
    const found = await visibleTo(store, this.#admitted.arrival);
    // Numbered choices were spoken after any approval that is still open, so the key is theirs.
    const hasChoices = this.#speaker.numbered.length > 0;
    const isAsked = this.#readBack || found?.conversation.approval_id;
    const answer = this.#keypad.isEmpty && !hasChoices && isAsked && ANSWER_KEYS[key];
    if (answer) return this.#hear(phrasesFor([this.#speaker.language])[answer], heard);
    const isCode = !!found && awaitsCode(store, found.thread);
    const digits = this.#keypad.press(key, isCode, hasChoices);
    if (digits) await this.#hear(digits);
  }

  async #transfer(id: string): Promise<void> {
    await this.#playback.finished();
    await this.#inOrder(async () => {
      if (!this.#isOver && (await changeConversation(this.#services, id, beginTransfer))) this.#end(ENDINGS.transfer);
    });
  }

  async #sayGoodbye(): Promise<void> {
    this.#speaker.line("goodbye");
    this.#silence = "ending";
    await this.#playback.finished();
    if (this.#silence === "ending") this.#end(ENDINGS.silence);
  }

  #end(handoffData: string): void {
    if (!this.#isOver) this.#send({ type: "end", handoffData });
    this.close();
  }
}
