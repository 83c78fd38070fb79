// As shipped: argument checks, both signatures, the identity token, the egress policy, an audit sink and the reply check.
import { INSTRUCTIONS, SECRET, toolsOf, VISITOR } from "../harness/shop.mjs";

const context = { visitor: VISITOR };

async function toolboxFor({ apiUrl, tools, withWrite }) {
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
    tools: toolsOf(tools, withWrite).map(({ name, description, method, path, id }) => ({
      name,
      description,
      method,
      url: `${apiUrl}${path}/{${id.name}}`,
      parameters: [id],
      auth: { type: "hmac", secret: "{{secret.SIGNING_KEY}}" },
      forward_identity: true,
      card: { title: "id", subtitle: "status" },
    })),
  });
}

export async function call(settings) {
  const toolbox = await toolboxFor(settings);
  return async (id) => (await toolbox.call("get_order", { order_id: id }, context)).data;
}

export async function turn(settings) {
  const { createAssistant } = await import("../../dist/assistant/index.js");
  const assistant = createAssistant({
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
