import { interleave, mapValues } from "../harness/rounds.mjs";
import { timesBetter } from "../harness/table.mjs";

const FILES = { Splicebox: "splicebox", UTCP: "utcp", "LangChain on undici": "langchain", floor: "floor" };

export async function measure(standIn) {
  const subjects = mapValues(FILES, (file) => ({ file, work: "call", settings: standIn.urls }));
  subjects["LangChain on fetch"] = {
    file: "langchain",
    work: "call",
    settings: { ...standIn.urls, client: "fetch" },
  };
  const medians = await interleave(subjects, { warmUp: 5000, rounds: 11, count: 1000 });
  return [{ work: "CPU for a call in process", unit: "µs", figures: medians("cpuUs"), goal: timesBetter(3) }];
}
