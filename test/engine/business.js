import { createEngine } from "../../src/engine/index.js";

/** A Monday. */
export const now = new Date("2031-03-03T09:00:00Z");

export const text = (description, more) => ({ type: "string", description, ...more });
export const whole = (description) => ({ type: "integer", description });
export const day = (description) => text(description, { format: "date" });

/** A parameter whose name ends in `?` is optional. */
export function read(name, description, parameters = {}) {
  const names = Object.keys(parameters);
  return {
    name,
    displayName: name,
    description,
    method: "GET",
    effect: "read",
    examples: [],
    parameters: {
      type: "object",
      properties: Object.fromEntries(names.map((key) => [key.replace("?", ""), parameters[key]])),
      required: names.filter((key) => !key.endsWith("?")),
    },
  };
}

export const write = (...definition) => ({ ...read(...definition), method: "POST", effect: "write" });

const repair = { repair_id: text("The repair number, like REP-1000") };

export const bikeShop = [
  read("get_repair", "Look up the status of a repair and when it will be ready.", repair),
  write("cancel_repair", "Cancel a repair.", repair),
  read("search_parts", "Search the parts that the shop sells.", { query: text("What to look for") }),
  read("get_voucher_balance", "Show how much is left on a voucher.", { code: text("The code, like VCH-1000") }),
  read("list_free_slots", "List the free workshop appointments on a day.", { date: day("The day") }),
  write("book_appointment", "Book a workshop appointment.", { date: day("The day"), time: text("The time, as HH:MM") }),
  read("get_rental_price", "Work out the price of renting a bike.", {
    model: text("The kind of bike", { enum: ["city", "cargo", "tandem"] }),
    days: whole("For how many days"),
  }),
  write("subscribe_newsletter", "Sign up for the newsletter.", { email: text("The address", { format: "email" }) }),
];

/** Talks to the engine by word matching alone, keeping the history and the open question as a turn does. */
export function visit(tools = bikeShop, context = {}) {
  const engine = createEngine({ tools });
  const history = [...(context.history ?? [])];
  let asked;
  return (message, result = {}) => {
    const proposal = engine.propose({ now, ...context, text: message, history, candidates: tools, asked });
    const { action, tool, missing, arguments: args } = proposal;
    asked = action === "ask" ? { tool, missing, arguments: args } : undefined;
    history.push({ role: "user", content: message });
    if (action === "call")
      history.push({ role: "tool", content: JSON.stringify(result), call: { id: "1", tool, arguments: args } });
    history.push({ role: "assistant", content: asked ? "Could you say more?" : "Here you are.", asked });
    return proposal;
  };
}

export const call = (tool, args) => ({ action: "call", tool, arguments: args });
export const ask = (tool, ...missing) => ({ action: "ask", tool, missing });
