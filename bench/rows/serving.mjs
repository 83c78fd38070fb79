import { AHEAD, timesBetter } from "../harness/goals.mjs";
import { runnable } from "../harness/install.mjs";
import { startLoad } from "../harness/load.mjs";
import { interleave, mapValues } from "../harness/rounds.mjs";
import { openApiOf } from "../harness/shop.mjs";

const SERVERS = {
  mcp: { file: "splicebox-server" },
  api: { file: "splicebox-server", protocol: "api" },
  "@ivotoby": { file: "ivotoby" },
  "MCP SDK": { file: "mcp-sdk" },
  FastMCP: { file: "fast_mcp.py", share: 0.1 },
  ContextForge: { file: "context_forge.py", share: 0.025 },
  floor: { file: "floor" },
};

export async function measure(standIn) {
  const settings = { ...standIn.urls, openApi: openApiOf() };
  const subjects = mapValues(runnable(SERVERS), (server) => ({ ...server, settings }));
  const medians = await interleave(subjects, { start: startLoad, warmUp: 12_000, rounds: 5, count: 2000 });
  const lines = (what, figure, unit, goal) => {
    const { mcp, api, ...others } = medians(figure);
    return [
      { work: `${what} a call over MCP, 16 connections`, unit, figures: { Splicebox: mcp, ...others }, goal },
      { work: `${what} a call over the HTTP API, 16 connections`, unit, figures: { Splicebox: api, ...others }, goal },
    ];
  };
  return [...lines("CPU for", "cpuUs", "µs", timesBetter(2)), ...lines("p99 of", "p99Ms", "ms", AHEAD)];
}
