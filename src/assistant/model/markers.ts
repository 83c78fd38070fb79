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
const CHOICES = /\[choices:/i;
/** The labels, which may hold brackets of their own, and the bracket that ends them. */
const LABELS = /^((?:\[[^[\]|]*\]|[^\]])*)(\])?/;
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
  /** All that has come since `[CHOICES:`. It is read at the end, since a list may be of any length, or be cut off. */
  #offer: string | undefined;

  constructor(pass: (text: string) => void) {
    this.#pass = pass;
  }

  write(piece: string): void {
    if (this.#copying) return;
    if (this.#offer !== undefined) {
      this.#offer += piece;
      return;
    }
    let text = this.#held + piece;
    this.#held = "";
    if (text.includes("[") || text.includes("<")) {
      this.#copying = COPY.test(text);
      if (this.#copying) text = text.slice(0, text.search(COPY));
      const offer = CHOICES.exec(text);
      if (offer)
        [text, this.#offer] = [text.slice(0, offer.index).trimEnd(), text.slice(offer.index + offer[0].length)];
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
  end(): { text: string; marker: Marker | undefined; detail: string; choices: string[] } {
    const choices: string[] = [];
    while (this.#offer !== undefined) {
      const offer = this.#offer.split(COPY)[0] ?? "";
      const [whole = "", list = "", closing] = LABELS.exec(offer) ?? [];
      const rest = this.#offer.slice(whole.length);
      this.#offer = undefined;
      // The last label of a list that was cut off may be half of one.
      choices.push(...list.split("|").slice(0, closing ? undefined : -1));
      if (rest.trim()) this.write(rest);
    }
    this.#release(this.#held);
    const labels = choices.map((label) => label.trim()).filter(Boolean);
    return { text: this.#text, marker: this.#marker, detail: this.#detail, choices: labels };
  }

  #release(text: string): void {
    // Space before the first word is not yet a reply.
    if (!(this.#text ? text : text.trim())) return;
    this.#text += text;
    this.#pass(text);
  }
}

/** A reply with its choices, as a model writes it. */
export function withChoices(text: string, labels: string[]): string {
  return labels.length > 0 ? `${text.trimEnd()}\n[CHOICES: ${labels.join(" | ")}]` : text;
}

function mayOpen(tail: string): boolean {
  if ("[choices:".startsWith(tail.toLowerCase())) return true;
  return OPENINGS.some((opening) => opening.startsWith(tail)) || OPEN_MARKER.test(tail);
}
