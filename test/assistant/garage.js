import { openShop } from "./shop.js";

const plate = { name: "plate", required: true, description: "The number plate, like AB-1000" };
const tool = (name, description, more) => ({ name, description, url: `API/${name}`, parameters: [plate], ...more });
const write = (name, description, more) => tool(name, description, { method: "POST", ...more });

export const status = tool("get_repair_status", "Show the status of a repair.", { response_fields: ["status"] });
export const cancel = write("cancel_repair", "Cancel a repair.");
export const wash = write("order_wash", "Order a car wash.");
export const invoices = tool("list_invoices", "List my invoices.", {
  parameters: [],
  verified_only: true,
  response_fields: ["status"],
});
export const calling = ({ name }, args = { plate: "KL-4410" }) => ({ tool: name, arguments: args });

/** An assistant for a car workshop. `say` carries the history on from turn to turn. */
export async function openGarage(options) {
  const shop = await openShop({
    tools: [status, cancel, wash, invoices],
    answer: () => ({ json: { status: "On the ramp" } }),
    ...options,
  });
  let history = [];
  async function say(input, context) {
    const turn = await shop.reply({ ...(typeof input === "string" ? { text: input } : input), history, context });
    history = turn.history;
    return turn;
  }
  return { ...shop, say, append: (entry) => (history = [...history, entry]) };
}
