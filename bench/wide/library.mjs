import assert from "node:assert/strict";
import { createAssistant } from "../../dist/assistant/index.js";
import { createToolbox } from "../../dist/index.js";
import { lookup, manualOf, questionAbout, toolsAt } from "./inputs.mjs";
import { readMeter } from "./meter.mjs";

export async function measure({ size, apiUrl, timer }) {
  const time = timer("Library", readMeter);
  const options = { tools: toolsAt(apiUrl, size.tools), allow: ["127.0.0.1"] };
  const toolbox = createToolbox(options);
  const assistant = createAssistant({ toolbox });
  async function lookUp(number, history) {
    const turn = await assistant.reply({ text: lookup(number), history });
    assert.match(turn.text, /Shipped/);
    return turn.history;
  }
  await lookUp(0);

  await time("Loading the tools", 3, () => createToolbox(options).close());
  await time("A turn with all the tools", 30, (number) => lookUp(number));
  let history;
  for (let number = 0; number < size.messages / 2; number++) history = await lookUp(number, history);
  await time("A turn at the end of a long conversation", 5, (number) => lookUp(number, history));

  const knowledge = [{ title: "Manual", text: manualOf(size.passages) }];
  const informed = await time("Indexing the knowledge", 1, async () => {
    const made = createAssistant({ toolbox, knowledge });
    await made.ready();
    return made;
  });
  await time("A turn answered from the knowledge", 15, async (number) =>
    assert.ok((await informed.reply({ text: questionAbout(number) })).citations?.length),
  );
  await toolbox.close();
}
