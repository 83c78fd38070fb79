import { cpus } from "node:os";

export const figure = (value) =>
  value?.toLocaleString("en", value < 10 ? { maximumFractionDigits: 1 } : { maximumFractionDigits: 0 }) ?? "";

export const tableRow = (cells) => `| ${cells.join(" | ")} |`;
export const tableHead = (cells) => `${tableRow(cells)}\n${tableRow(cells.map(() => "---"))}`;

export const machine = () =>
  `Node ${process.versions.node} on ${process.platform}, ${cpus().length} cores of ${cpus()[0].model}.`;
