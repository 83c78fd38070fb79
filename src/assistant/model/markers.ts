import { CONTEXT_OPENING, DATA_OPENING } from "./data.js";

/** Markers are how a model asks for what only code can do. As tools they would take slots. */
export type Marker = "VERIFY" | "PERSON" | "TOOLS" | "SEARCH";

const MARKER = /\[(VERIFY|PERSON|TOOLS|SEARCH|(?:[Tt]ools|[Ss]earch)(?=:))(?::([^[\]]{0,300}))?\]/g;
const OPEN_MARKER = /^\[(?:VERIFY|PERSON|TOOLS|SEARCH|[Tt]ools|[Ss]earch):[^[\]]{0,300}$/;
const OPENINGS = [
  "[VERIFY]",
  "[PERSON]",
  "[TOOLS]",
  "[Tools:",
  "[tools:",
  "[SEARCH]",
  "[Search:",
  "[search:",
  DATA_OPENING,
  CONTEXT_OPENING,
];
const COPY = new RegExp(`${DATA_OPENING}|${CONTEXT_OPENING}`);

/**
 * Passes a stream of text on without its markers, wherever the pieces happen to be cut. A weak model may copy a raw
 * result or note out of its prompt, so the reply ends where that begins.
 */
export class MarkerFilter {
  readonly #pass: (text: string) => void;
  #text = "";
  #held = "";
  #marker: Marker | undefined;
  #detail = "";
  #copying = false;

  constructor(pass: (text: string) => void) {
    this.#pass = pass;
  }

  write(piece: string): void {
    if (this.#copying) return;
    let text = this.#held + piece;
    this.#held = "";
    if (text.includes("[") || text.includes("<")) {
      this.#copying = COPY.test(text);
      if (this.#copying) text = text.slice(0, text.search(COPY));
      text = text.replace(MARKER, (_, marker: string, detail = "") => {
        if (!this.#marker) [this.#marker, this.#detail] = [marker.toUpperCase() as Marker, detail.trim()];
        return "";
      });
      const start = [text.lastIndexOf("["), text.lastIndexOf("<")].find(
        (index) => index >= 0 && mayOpen(text.slice(index)),
      );
      if (start !== undefined) {
        this.#held = text.slice(start);
        text = text.slice(0, start);
      }
    }
    this.#release(text);
  }

  /** `detail` is what stands after a marker's colon. */
  end(): { text: string; marker: Marker | undefined; detail: string } {
    this.#release(this.#held);
    return { text: this.#text, marker: this.#marker, detail: this.#detail };
  }

  #release(text: string): void {
    // Space before the first word is not yet a reply.
    if (!(this.#text ? text : text.trim())) return;
    this.#text += text;
    this.#pass(text);
  }
}

function mayOpen(tail: string): boolean {
  return OPENINGS.some((opening) => opening.startsWith(tail)) || OPEN_MARKER.test(tail);
}
