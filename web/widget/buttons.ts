import type { Choice } from "../../src/protocol/turn-event.js";
import { element } from "../card/element.js";
import { strings } from "./embed.js";

/** A reply can be drawn between the two clicks of a double click, so the second never counts. */
function button(look: string, label: string, press: (event: PointerEvent) => void): HTMLElement {
  const made = element("button", { class: look, dir: "auto" }, label);
  made.onclick = (event) => void (event.detail < 2 && press(event));
  return made;
}

/** `answer` resolves to whether the answer reached the server. */
export function approvalButtons(answer: (approved: boolean) => Promise<boolean> | undefined): HTMLElement {
  const press = (approved: boolean) => async () => {
    const sent = answer(approved);
    buttons.disabled = true;
    buttons.disabled = (await sent) === true;
  };
  const buttons = element(
    "fieldset",
    { class: "actions" },
    button("primary", strings.approve, press(true)),
    button("plain", strings.cancel, press(false)),
  );
  return buttons;
}

export function choiceButtons(choices: Choice[], pick: (label: string, byTouch: boolean) => void): HTMLElement {
  const buttons = choices.map(({ label }) =>
    button("choice", label, ({ pointerType }) => pick(label, pointerType === "touch")),
  );
  return element("div", { class: "choices", role: "group", "aria-label": strings.choices }, ...buttons);
}
