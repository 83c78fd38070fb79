import { checkGrounding } from "../../src/grounding/index.js";

/** A Monday. */
export const now = new Date("2027-01-04T09:00:00Z");

export const result = (data, more) => ({ role: "tool", content: JSON.stringify(data), ...more });
export const offer = (content) => ({ role: "assistant", content });

/** Whether one argument passes. A string among `said` is the visitor's message. */
export function passes(name, value, said, schema = {}, context = {}) {
  const messages = [said].flat().map((one) => (typeof one === "string" ? { role: "user", content: one } : one));
  return checkGrounding(
    { type: "object", properties: { [name]: schema } },
    { [name]: value },
    { messages, now, ...context },
  ).ok;
}
