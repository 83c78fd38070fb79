import type { Asked } from "../../src/api/widget.js";
import { element } from "../card/element.js";
import { strings } from "./embed.js";

const FIELDS = {
  address: { type: "email", autocomplete: "email", placeholder: "name@example.com" },
  code: {
    inputmode: "numeric",
    autocomplete: "one-time-code",
    pattern: "\\s*(\\p{Nd}[\\s\\-]*){6}",
    placeholder: "••••••",
  },
};

/** A field for what a verification is waiting for. What is entered goes as an ordinary message. */
export class VerifyForm {
  /** Resolves to whether it reached the server. */
  onSubmit?: (text: string) => Promise<boolean>;
  readonly element = element("div", { class: "slot" });
  readonly #box: HTMLTextAreaElement;
  #asked: Asked = null;
  #address = "";

  /** `box` is where the focus goes when the form does, and where it may be taken from while nothing is typed there. */
  constructor(box: HTMLTextAreaElement) {
    this.#box = box;
  }

  show(asked: Asked): void {
    if (asked === this.#asked) return;
    this.#asked = asked;
    const hadFocus = this.element.matches(":focus-within");
    this.element.replaceChildren(...(asked ? [this.#form(asked)] : []));
    if (hadFocus || (this.#box.matches(":focus") && !this.#box.value))
      (this.element.querySelector("input") ?? this.#box).focus();
  }

  forget(): void {
    this.#address = "";
    this.show(null);
  }

  #form(asked: "address" | "code"): HTMLElement {
    const isCode = asked === "code";
    const input = element("input", { ...FIELDS[asked], id: "asked", class: asked, required: "", dir: "ltr" });
    const submit = element("button", { class: "primary" }, isCode ? strings.verify : strings.sendCode);
    const again = element("button", { class: "quiet", type: "button" }, strings.newCode);
    const label = element("label", { for: "asked" }, isCode ? strings.code : strings.email);
    const form = element("form", { class: "verify" }, label, element("div", {}, input, submit), isCode && again);
    if (!isCode) input.value = this.#address;
    again.onclick = () => this.show("address");
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (input.readOnly) return;
      if (!isCode) this.#address = input.value;
      input.readOnly = true;
      if ((await this.onSubmit?.(input.value)) && isCode) input.value = "";
      input.readOnly = false;
    };
    return form;
  }
}
