// A row gives lines of `{ work, unit, figures: { Splicebox, floor?, ...peers }, goal? }`, where less is better.
// A goal is `{ text, met({ ours, peer, floor }) }`, where `peer` is the best one's figure.

export const AHEAD = { text: "ahead", met: ({ ours, peer }) => ours < peer };

export const timesBetter = (times) => ({ text: `${times}x`, met: ({ ours, peer }) => peer / ours >= times });

/** A line with its peers in order, the best first, and its goal decided. */
export function judge({ work, unit, figures: { Splicebox: ours, floor, ...others }, goal }) {
  const peers = Object.entries(others).sort(([, a], [, b]) => a - b);
  const peer = peers[0]?.[1];
  return {
    work,
    unit,
    ours,
    floor,
    peers,
    ratio: peer && peer / ours,
    goal: goal?.text,
    met: goal?.met({ ours, peer, floor }),
  };
}
