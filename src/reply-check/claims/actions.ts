/** The kinds of change that are told apart. The last three name none of their own: "submitted", "confirmed", "done". */
export const ACTIONS = [
  "change",
  "cancel",
  "remove",
  "refund",
  "return",
  "pay",
  "unlock",
  "lock",
  "book",
  "add",
  "send",
  "start",
  "confirm",
  "any",
] as const;

/** `other` is a verb that no list has. */
export type Action = (typeof ACTIONS)[number] | "other";

/** What else an action may truly be said to have done: a cancellation refunds, and a booking charges. */
const BRINGS: Partial<Record<Action, Action[]>> = {
  cancel: ["remove", "refund", "return", "lock"],
  remove: ["cancel", "change", "refund"],
  change: ["book", "add", "remove", "lock", "unlock", "return", "pay", "refund"],
  book: ["add", "pay", "change"],
  add: ["book", "change", "pay", "unlock"],
  refund: ["pay", "add", "return", "remove"],
  pay: ["add"],
  return: ["refund", "pay", "add", "book", "change"],
  send: ["add", "pay"],
  lock: ["change", "cancel"],
  unlock: ["change", "add"],
};

/** Whether doing one thing can also be told as the other. Any write may send a confirmation. */
export function brings(done: Action, said: Action): boolean {
  return done === said || isVague(done) || isVague(said) || said === "send" || (BRINGS[done]?.includes(said) ?? false);
}

export function isVague(action: Action): boolean {
  return action === "any" || action === "start" || action === "confirm" || action === "other";
}

/** Any record that exists was booked, made, paid for, sent or confirmed. */
export function isOrdinary(action: Action): boolean {
  return action === "book" || action === "add" || action === "pay" || action === "send" || action === "confirm";
}

/** These happen to a record once, and a lookup shows them plainly. */
export function isFinal(action: Action): boolean {
  return action === "cancel" || action === "refund" || action === "return";
}
