import { timesBetter } from "../harness/goals.mjs";
import { interleave, mapValues } from "../harness/rounds.mjs";

const FILES = { Splicebox: "splicebox", UTCP: "utcp", "LangChain on undici": "langchain", floor: "floor" };

export async function measure(standIn) {
  const subjects = mapValues(FILES, (file) => ({ file, work: "call", settings: standIn.urls }));
  subjects["LangChain on fetch"] = {
    file: "langchain",
    work: "call",
    settings: { ...standIn.urls, client: "fetch" },
  };
  const medians = await interleave(subjects, { warmUp: 5000, rounds: 11, count: 1000 });
  const { "LangChain on undici": tuned, ...usual } = medians("cpuUs");
  const { Splicebox, floor } = usual;
  const line = { unit: "µs", goal: timesBetter(3) };
  return [
    { ...line, work: "CPU for a call in process", figures: usual },
    {
      ...line,
      work: "That call, against a tool written by hand on undici",
      figures: { Splicebox, floor, "LangChain on undici": tuned },
    },
  ];
}
