const amount = (value, unit) =>
  `${value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 })} ${unit}`;

/**
 * A line is `{ work, unit, figures: { Splicebox, floor?, ...peers }, goal }`, where less is better.
 * `goal` is `{ text, met({ ours, peer, floor }) }`, and `peer` is the best one's figure.
 */
function cellsOf({ work, unit, figures: { Splicebox: ours, floor, ...others }, goal }) {
  const peers = Object.entries(others).sort(([, a], [, b]) => a - b);
  const peer = peers[0]?.[1];
  return [
    work,
    `**${amount(ours, unit)}**`,
    peers.map(([name, value]) => `${name} ${amount(value, unit)}`).join("; "),
    floor === undefined ? "" : amount(floor, unit),
    peer === undefined ? "" : `${(peer / ours).toFixed(2)}x`,
    `${goal.text}: ${goal.met({ ours, peer, floor }) ? "met" : "**missed**"}`,
  ];
}

export const timesBetter = (times) => ({ text: `${times}x`, met: ({ ours, peer }) => peer / ours >= times });

export function table(lines) {
  const head = ["Work", "Splicebox", "Peers", "Floor", "Best peer ÷ Splicebox", "Goal"];
  return [head, head.map(() => "---"), ...lines.map(cellsOf)].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
