import type { Choice, Confirmation } from "./turn-event.js";

/** The parts of a stored message that tell whether the conversation has moved on. */
interface Step {
  role: "user" | "assistant" | "member";
  turn_id?: string;
  follow_up?: true;
  choices?: Choice[];
  confirmation?: Confirmation;
}

/** Whether a message ends the choices before it. A late result, or a line of the server's own, leaves them open. */
export function endsChoices({ role, turn_id, follow_up, choices, confirmation }: Step): boolean {
  return role !== "assistant" || !!(choices || confirmation || (turn_id && !follow_up));
}
