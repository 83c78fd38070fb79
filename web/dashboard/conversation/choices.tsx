import type { ReactNode } from "react";
import type { Choice } from "../../../src/protocol/turn-event.js";
import { Button } from "../kit/button.js";

interface ChoiceButtonsProps {
  name: string;
  labels: string[];
  disabled: boolean;
  onPick(label: string): void;
}

/** Messages to send with a click. A reply can be drawn between the two clicks of a double click, so the second never counts. */
export function ChoiceButtons({ name, labels, disabled, onPick }: ChoiceButtonsProps): ReactNode {
  return (
    <fieldset className="row choice-buttons" aria-label={name} disabled={disabled}>
      {labels.map((label) => (
        <Button key={label} small dir="auto" onClick={({ detail }) => detail < 2 && onPick(label)}>
          {label}
        </Button>
      ))}
    </fieldset>
  );
}

/** What a message offered, for reading only. */
export function OfferedChoices({ choices }: { choices: Choice[] }): ReactNode {
  return (
    <ul className="row hint offered-choices" aria-label="Choices that were offered">
      {choices.map(({ label }) => (
        <li key={label} dir="auto">
          {label}
        </li>
      ))}
    </ul>
  );
}
