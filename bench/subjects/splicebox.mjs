// As shipped: argument checks, both signatures, the identity token, the egress policy, an audit sink and the reply check.
import { INSTRUCTIONS, REFUND_TOOLS, SECRET, toolsOf, VISITOR } from "../harness/shop.mjs";

const context = { visitor: VISITOR };

const POLICY = {
  get_parcel: { channels: [] },
  refund_order: {
    parameters: [
      { name: "order_id" },
      {
        name: "amount",
        type: "number",
        location: "body",
        value: "round(sum(order.items.map(i, i.quantity * 12.9)), 2)",
      },
    ],
    lookups: {
      order: { tool: "get_order", arguments: { order_id: "args.order_id" } },
      parcels: { tool: "get_parcel", each: "[order.id]", arguments: { order_id: "item" } },
    },
    rules: [
      { require: "days_since(order.delivery) <= 36500", message: "It is too late for a refund." },
      { require: "parcels.all(p, p.status == 'Shipped')", message: "Part of this order has not left yet." },
      { require: "args.amount <= 200", otherwise: "team" },
    ],
    confirm_details: [
      { label: "Items", value: "order.items.map(i, i.title)" },
      { label: "Refund", value: "args.amount", format: "money", currency: "EUR" },
    ],
  },
};

async function toolboxFor({ apiUrl, tools, withWrite, refunds, rules }) {
  const { createRuntime, createToolbox } = await import("../../dist/index.js");
  const audited = [];
  const audit = {
    record(entry) {
      if (audited.push(entry) === 100) audited.length = 0;
    },
  };
  return createToolbox({
    runtime: createRuntime({ allow: [new URL(apiUrl).host], audit }),
    secrets: { SIGNING_KEY: SECRET },
    tools: (refunds ? REFUND_TOOLS : toolsOf(tools, withWrite)).map(({ name, description, method, path, id }) => ({
      name,
      description,
      method,
      url: `${apiUrl}${path}/{${id.name}}`,
      parameters: [id],
      auth: { type: "hmac", secret: "{{secret.SIGNING_KEY}}" },
      forward_identity: true,
      card: { title: "id", subtitle: "status" },
      ...(rules && POLICY[name]),
    })),
  });
}

export async function call(settings) {
  const toolbox = await toolboxFor(settings);
  const dataOf = async (name, id) => (await toolbox.call(name, { order_id: id }, context)).data;
  if (!settings.refunds) return (id) => dataOf("get_order", id);
  return async (id) => {
    // Without rules, the same two reads are made by hand.
    if (!settings.rules) await dataOf("get_parcel", (await dataOf("get_order", id)).id);
    return dataOf("refund_order", id);
  };
}

async function assistantFor(settings) {
  const { createAssistant } = await import("../../dist/assistant/index.js");
  return createAssistant({
    toolbox: await toolboxFor(settings),
    model: {
      provider: settings.provider ?? "openai-compatible",
      baseUrl: settings.modelUrl,
      model: "stand-in",
      apiKey: "unused",
    },
    instructions: INSTRUCTIONS,
    fastPath: settings.fastPath,
  });
}

export async function refund(settings) {
  const assistant = await assistantFor({ ...settings, rules: true });
  return async (text, { onText, onApproval }) => {
    const { confirmation, history } = await assistant.reply({ text, context });
    onApproval();
    const onEvent = (event) => event.type === "text" && onText(event.text);
    await assistant.reply({ confirm: { id: confirmation.id, approved: true }, history, context, onEvent });
  };
}

export async function turn(settings) {
  const assistant = await assistantFor(settings);
  return (text, { onText, onResult }) =>
    assistant.reply({
      text,
      context,
      onEvent(event) {
        if (event.type === "text") onText(event.text);
        else if (event.type === "card") onResult();
        // The stand-in's replies are whole and true. A first word that was taken back must not count.
        else if (event.type === "text_withdrawn") onText("[withdrawn]");
      },
    });
}

export async function importApi() {
  const { importOpenApi } = await import("../../dist/import/index.js");
  return async (text) => (await importOpenApi(text)).operations.filter(({ tool }) => tool).length;
}
