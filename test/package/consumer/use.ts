import { type CallResult, createToolbox } from "splicebox";
import { createAssistant } from "splicebox/assistant";
import { importCurl } from "splicebox/import";
import { VerificationError, verifyRequest } from "splicebox/verify";

const tool = { name: "get_order", description: "Look up an order.", url: "https://shop.example/orders/{id}" };
const toolbox = createToolbox({ tools: [{ ...tool, parameters: [{ name: "id" }] }] });
const refused: CallResult = await toolbox.call("get_order", {});
const turn = await createAssistant({ toolbox }).reply({ text: "Hello" });
const unsigned = await verifyRequest({ method: "GET", url: "/", headers: {}, body: "" }, { secret: "a-secret" }).catch(
  (error: unknown) => error instanceof VerificationError,
);

// @ts-expect-error: the types are real ones, and not `any`.
toolbox.list()[0]?.nmae;

const imported = importCurl("curl https://shop.example/plants").request.method === "GET";
if (!refused.ok && turn.text && unsigned === true && imported) console.log(toolbox.list()[0]?.name);
await toolbox.close();
