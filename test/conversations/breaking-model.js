import { startProvider } from "../models/wire.js";

export const FRAGMENT = "You can return it";
const words = [FRAGMENT, " within ", "4"];

/** A model whose first reply stops in mid-sentence, and breaks on `breakOff()`. `later` are its next answers. */
export async function breakingModel(...later) {
  const model = await startProvider("openai-compatible", { words, end: "hang" }, ...later);
  return { ...model, breakOff: () => model.responses.at(-1).socket.destroy() };
}

/** A model whose replies always break in mid-sentence. */
export const brokenModel = () => startProvider("openai-compatible", { words, end: "reset" });

/** An agent's `model` setting for one of these. */
export const modelOf = ({ config }) => ({ provider: config.provider, name: config.model, base_url: config.baseUrl });
