import { readFileSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { chart } from "./chart.mjs";
import { tables } from "./table.mjs";

const inProject = (path) => new URL(`../../${path}`, import.meta.url);
const read = (path) => readFileSync(inProject(path), "utf8");

const RESULTS = /(?<=<!-- results -->\n).*(?=<!-- end of results -->)/s;
const PYTHON_PEERS = /^(fastmcp|mcp-contextforge-gateway)==(.+)$/gm;

export const machine = () =>
  `Node ${process.versions.node} on ${process.platform}, with ${cpus().length} cores of ${cpus()[0].model.trim()} and ${Math.round(totalmem() / 2 ** 30)} GB`;

function versions() {
  const { dependencies, widgets } = JSON.parse(read("bench/package.json"));
  const python = [...read("bench/python/requirements.txt").matchAll(PYTHON_PEERS)].map((match) => match.slice(1));
  const list = (pairs) => pairs.map(([name, version]) => `\`${name}\` ${version}`).join(", ");
  return `From npm: ${list(Object.entries({ ...dependencies, ...widgets }))}.\n\nFrom PyPI: ${list(python)}.`;
}

/** Replaces the results in docs/performance.md, and its chart. */
export function writePage(lines) {
  const results = [
    `Measured in one run of \`npm run bench\`: ${machine()}.`,
    "![Splicebox beside the best peer, for each line of the table below](images/performance.svg)",
    tables(lines),
    "### Versions",
    `${versions()}\n`,
  ].join("\n\n");
  writeFileSync(inProject("docs/images/performance.svg"), chart(lines));
  const page = read("docs/performance.md").replace(RESULTS, () => results);
  writeFileSync(inProject("docs/performance.md"), page);
}
