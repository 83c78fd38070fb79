import { onTestFinished } from "vitest";
import { createAssistant } from "../../src/assistant/index.js";
import { createToolbox } from "../../src/index.js";
import { startApi } from "../support/api.js";
import { startModel } from "../support/model.js";

export const ada = { id: "visitor-1", verified: true, email: "ada@example.com", name: "Ada" };
export const SECRET = "marker-secret-0123456789";

const parcelId = { name: "parcel_id", required: true, description: "The parcel number, like PCL-1000" };

export const track = {
  name: "track_parcel",
  description: "Track a parcel and show its status.",
  url: "API/parcels/{parcel_id}",
  parameters: [parcelId],
  card: { title: "id", subtitle: "status" },
};
export const recall = {
  name: "recall_parcel",
  description: "Recall a parcel to its sender.",
  method: "POST",
  url: "API/parcels/{parcel_id}/recall",
  parameters: [parcelId],
};
export const balance = {
  name: "get_account_balance",
  description: "Show the account balance.",
  url: "API/balance",
  verified_only: true,
  auth: { type: "bearer", token: SECRET },
  response_fields: ["balance"],
};
export const search = {
  name: "search_packaging",
  description: "Search the packaging catalogue.",
  url: "API/packaging",
  parameters: [{ name: "query", required: true, description: "What to look for" }],
};
export const insurance = {
  title: "Insurance",
  url: "https://example.com/insurance",
  text: "Insurance covers breakage up to 500 euros for every shipment.",
};

export const tracking = (parcel_id) => ({ tool: "track_parcel", arguments: { parcel_id } });
export const recalling = (parcel_id) => ({ tool: "recall_parcel", arguments: { parcel_id } });
export const yes = ({ confirmation }) => ({ id: confirmation.id, approved: true });

/** An assistant for a parcel service, with its API and, given a `script`, its model on loopback. */
export async function openShop({ script, answer, tools = [track, recall, balance], toolbox: more, ...options } = {}) {
  const api = await startApi(
    answer ?? (({ url }) => ({ json: { id: url.split("/")[2], status: "In transit", balance: 42 } })),
  );
  const model = script && (await startModel(script));
  const build = (definitions) => {
    const toolbox = createToolbox({
      tools: JSON.parse(JSON.stringify(definitions).replaceAll('"API/', `"${api.origin}/`)),
      allow: model ? [api.host, model.host] : [api.host],
      ...more,
    });
    onTestFinished(() => toolbox.close());
    return { toolbox, assistant: createAssistant({ toolbox, model: model?.config, ...options }) };
  };
  const { toolbox, assistant } = build(tools);
  const events = [];
  return {
    toolbox,
    assistant,
    events,
    requests: api.requests,
    prompts: model?.prompts,
    rebuild: (definitions) => build(definitions).assistant,
    reply: (input) => assistant.reply({ onEvent: (event) => events.push(event), ...input }),
    urls: () => api.requests.map(({ url }) => url),
    writes: () => api.requests.filter(({ method }) => method === "POST"),
  };
}
