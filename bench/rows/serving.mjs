import { startLoad } from "../harness/load.mjs";
import { interleave, mapValues } from "../harness/rounds.mjs";
import { timesBetter } from "../harness/table.mjs";

const SERVERS = {
  mcp: { file: "splicebox-server" },
  api: { file: "splicebox-server", protocol: "api" },
  "@ivotoby/openapi-mcp-server": { file: "ivotoby" },
  "MCP SDK": { file: "mcp-sdk" },
  floor: { file: "floor" },
};

export async function measure(standIn) {
  const subjects = mapValues(SERVERS, (server) => ({ ...server, settings: standIn.urls }));
  const medians = await interleave(subjects, { start: startLoad, warmUp: 12_000, rounds: 5, count: 2000 });
  const lines = (what, figure, unit, goal) => {
    const { mcp, api, ...others } = medians(figure);
    return [
      { work: `${what} a call over MCP, 16 connections`, unit, figures: { Splicebox: mcp, ...others }, goal },
      { work: `${what} a call over the HTTP API, 16 connections`, unit, figures: { Splicebox: api, ...others }, goal },
    ];
  };
  return [...lines("CPU for", "cpuUs", "µs", timesBetter(2)), ...lines("p99 of", "p99Ms", "ms", timesBetter(1))];
}
