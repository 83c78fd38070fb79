import { DATA_OPENING } from "./data.js";

/** How a model asks for what only code can do. As tools they would take slots, and a second wait. */
export const MARKERS = { verify: "[VERIFY]", person: "[PERSON]" };

const ALL = Object.values(MARKERS);
const WATCHED = [...ALL, DATA_OPENING];

/**
 * Passes a stream of text on without its markers, wherever the pieces happen to be cut. A weak model may copy a raw
 * result out of its prompt, so the reply ends where that begins.
 */
export class MarkerFilter {
  readonly #pass: (text: string) => void;
  #text = "";
  #held = "";
  #marker: string | undefined;
  #copying = false;

  constructor(pass: (text: string) => void) {
    this.#pass = pass;
  }

  write(piece: string): void {
    if (this.#copying) return;
    let text = this.#held + piece;
    this.#held = "";
    if (text.includes("[") || text.includes("<")) {
      this.#copying = text.includes(DATA_OPENING);
      if (this.#copying) text = text.slice(0, text.indexOf(DATA_OPENING));
      for (const marker of ALL) {
        if (text.includes(marker)) this.#marker ??= marker;
        text = text.replaceAll(marker, "");
      }
      const start = Math.max(text.lastIndexOf("["), text.lastIndexOf("<"));
      if (start >= 0 && WATCHED.some((mark) => mark.startsWith(text.slice(start)))) {
        this.#held = text.slice(start);
        text = text.slice(0, start);
      }
    }
    this.#release(text);
  }

  end(): { text: string; marker: string | undefined } {
    this.#release(this.#held);
    return { text: this.#text, marker: this.#marker };
  }

  #release(text: string): void {
    // Space before the first word is not yet a reply.
    if (!(this.#text ? text : text.trim())) return;
    this.#text += text;
    this.#pass(text);
  }
}
