import { element } from "../card/element.js";
import { strings } from "./embed.js";
import { iconButton } from "./icons.js";

/** Safari ends a composition before the Enter that ended it arrives, and marks that key with this code. */
const IME_KEY = 229;

export class Composer {
  onSend?: (text: string) => void;
  longest = Number.POSITIVE_INFINITY;
  readonly box = element("textarea", {
    rows: "1",
    dir: "auto",
    placeholder: strings.message,
    "aria-label": strings.message,
    enterkeyhint: "send",
  });
  readonly #send = iconButton("send", strings.send, "send");
  readonly #error = element("div", { class: "error", role: "alert" });
  readonly element = element(
    "div",
    { class: "composer" },
    this.#error,
    element("div", { class: "field" }, this.box, this.#send),
  );

  constructor() {
    this.#send.disabled = true;
    this.#send.onclick = () => this.#submit();
    this.box.oninput = () => this.#fit();
    this.box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === IME_KEY) return;
      event.preventDefault();
      this.#submit();
    };
  }

  set(text: string, error = ""): void {
    this.box.value = text;
    this.#error.textContent = error;
    this.#fit();
  }

  /** It goes before whatever has been typed since. */
  putBack(text: string, error: string): void {
    this.set([text, this.box.value].filter(Boolean).join("\n"), error);
  }

  #submit(): void {
    const text = this.box.value.trim();
    this.box.focus();
    if ([...text].length > this.longest) this.set(text, strings.tooLong);
    else if (text) {
      this.set("");
      this.onSend?.(text);
    }
  }

  #fit(): void {
    const { box } = this;
    this.#send.disabled = !box.value.trim();
    box.style.height = "";
    if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight}px`;
  }
}
