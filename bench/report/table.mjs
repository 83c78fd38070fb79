export const amount = (value, unit) =>
  `${value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 })} ${unit}`;

export const times = (ratio) => `${ratio.toFixed(2)}x`;

const COLUMNS = {
  Work: ({ work }) => work,
  Splicebox: ({ ours, unit }) => `**${amount(ours, unit)}**`,
  Peers: ({ peers, unit }) => peers.map(([name, value]) => `${name} ${amount(value, unit)}`).join("; "),
  Floor: ({ floor, unit }) => floor && amount(floor, unit),
  "Best peer ÷ Splicebox": ({ ratio }) => ratio && times(ratio),
  Goal: ({ goal, met }) => goal && `${goal}: ${met ? "met" : "**missed**"}`,
};

/** Leaves out the columns in which no line has anything. */
function table(lines) {
  const columns = Object.entries(COLUMNS).filter(([, cellOf]) => lines.some(cellOf));
  const rows = lines.map((line) => columns.map(([, cellOf]) => cellOf(line) ?? ""));
  const head = columns.map(([name]) => name);
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function tables(lines) {
  const groups = {
    "Beside peers": lines.filter(({ ratio }) => ratio),
    "With no peer": lines.filter(({ ratio }) => !ratio),
  };
  return Object.entries(groups)
    .filter(([, group]) => group.length > 0)
    .map(([heading, group]) => `### ${heading}\n\n${table(group)}`)
    .join("\n\n");
}
