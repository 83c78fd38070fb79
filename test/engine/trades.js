import { createAssistant } from "../../src/assistant/index.js";
import { createToolbox } from "../../src/index.js";
import { now } from "./business.js";

/** A parameter whose name ends in `?` is optional. Its value is a description, or the rest of its definition. */
function write(name, description, parameters) {
  return {
    name,
    description,
    method: "POST",
    url: `https://api.example.com/${name}`,
    parameters: Object.entries(parameters).map(([key, rest]) => ({
      name: key.replace("?", ""),
      required: !key.endsWith("?"),
      location: "body",
      ...(typeof rest === "string" ? { description: rest } : rest),
    })),
  };
}

const whole = (description) => ({ type: "integer", description });
const date = (description) => ({ format: "date", description });
const order = { order_id: "The order number, like ORD-4821" };
const visit = { appointment_id: "The appointment number, like AP-1000" };

/** Businesses that only write, so that no conversation sends a request before its approval. */
export const trades = {
  wholesaler: [
    write("cancel_order", "Cancel an order.", order),
    write("change_address", "Change the delivery address of an order.", {
      ...order,
      street: "The street and house number",
      postcode: "The postcode, like 12345",
      city: "The city",
    }),
    write("return_item", "Return one item of an order.", {
      ...order,
      line_id: whole("The id of the order's item"),
      "quantity?": whole("How many to return"),
    }),
  ],
  restaurant: [
    write("book_table", "Book a table.", {
      date: date("The day"),
      time: "The time, as HH:MM",
      guests: whole("How many people"),
      name: "The name for the booking",
    }),
  ],
  dentist: [
    write("book_checkup", "Book a checkup.", { date: date("The day"), time: "The time, as HH:MM" }),
    write("move_appointment", "Move an appointment to another time.", {
      ...visit,
      starts_at: { format: "date-time", description: "The new day and time" },
    }),
  ],
  hotel: [
    write("book_room", "Book a room.", {
      check_in: date("The first day"),
      check_out: date("The last day"),
      adults: whole("How many adults"),
      "children?": whole("How many children"),
    }),
  ],
  bank: [
    write("transfer_money", "Transfer money to another account.", {
      iban: "The IBAN of the payee",
      payee: "Who gets the money",
      amount: { type: "number", description: "The amount in euros" },
    }),
    write("block_card", "Block a card.", { card_number: "The last digits of the card, like 1234" }),
    write("refund_payment", "Refund a payment, in full or in part.", {
      payment_id: "The payment, like PAY-55120",
      "amount?": { type: "number", description: "The amount" },
    }),
  ],
  utility: [
    write("submit_reading", "Submit a meter reading.", {
      meter_id: "The meter number, like 7712345",
      reading: whole("The reading"),
    }),
    write("change_tariff", "Change the tariff.", {
      tariff: { enum: ["basic", "green", "night"], description: "Which" },
    }),
    write("update_address", "Update the billing address.", {
      "street?": "The street and house number",
      "postcode?": "The postcode, like SW1A 1AA",
      "town?": "The town",
    }),
  ],
  taxi: [
    write("book_taxi", "Book a taxi.", {
      from: "The pickup address",
      to: "The destination",
      pickup_time: { format: "date-time", description: "When" },
    }),
    write("register_car", "Register a car.", { plate: "The number plate, like XY65 ZZT" }),
    write("invite_user", "Invite a user.", {
      email: { format: "email", description: "Their email" },
      role: { enum: ["admin", "driver"], description: "The role" },
    }),
  ],
  florist: [
    write("send_flowers", "Send flowers to someone.", {
      first_name: "Their first name",
      last_name: "Their last name",
      address: "The whole address",
      date: date("The day of delivery"),
    }),
  ],
};

const assistants = new Map();

/**
 * Plays a customer who says each of `messages`, and answers a question from `knows`, one value at a time.
 * Gives the arguments that reach the approval, and the parameter that each question asked for first.
 */
export async function approach(trade, messages, knows = {}, history = []) {
  const assistant = assistants.get(trade) ?? createAssistant({ toolbox: createToolbox({ tools: trades[trade] }) });
  assistants.set(trade, assistant);
  const questions = [];
  let turn = { history };
  for (const message of [messages].flat()) {
    let text = message;
    for (let left = 8; text !== undefined && left > 0; left--) {
      turn = await assistant.reply({ text, history: turn.history, context: { now, timeZone: "UTC" } });
      const [name] = turn.history.at(-1).asked?.missing ?? [];
      if (name) questions.push(name);
      text = knows[name];
    }
  }
  return { arguments: turn.confirmation?.arguments, questions };
}
