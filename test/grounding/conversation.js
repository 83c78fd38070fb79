import { checkGrounding } from "../../src/grounding/index.js";

/** A Monday. */
export const now = new Date("2027-01-04T09:00:00Z");

export const result = (data, more) => ({ role: "tool", content: JSON.stringify(data), ...more });
export const offer = (content) => ({ role: "assistant", content });

/** The check's answer for a call. A string among `said` is the visitor's message. */
export function check(properties, args, said, context = {}) {
  const messages = [said].flat().map((one) => (typeof one === "string" ? { role: "user", content: one } : one));
  return checkGrounding({ type: "object", properties }, args, { messages, now, ...context });
}

export const outcomeOf = ({ ok, unsourced }) => (ok ? (unsourced.length > 0 ? "marked" : "passes") : "stopped");

/** Whether one argument passes in a read. */
export function passes(name, value, said, schema = {}, context = {}) {
  return check({ [name]: schema }, { [name]: value }, said, context).ok;
}

/** What becomes of one argument in a write: "passes", "marked" or "stopped". */
export function written(name, value, said, schema = {}, context = {}) {
  return outcomeOf(check({ [name]: schema }, { [name]: value }, said, { effect: "write", ...context }));
}
