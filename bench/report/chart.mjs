import { amount, times } from "./table.mjs";

const WIDTH = 860;
const BARS_AT = 370;
const LONGEST_BAR = 270;
const BAR = 13;
const LINE = 40;
const TOP = 44;

const text = (x, y, words, style = "") =>
  `<text x="${x}" y="${y}" ${style}>${words.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`;

/** Both bars of a line are drawn to the scale of the longer one. */
function draw({ work, unit, ours, peers: [[name, peer]], ratio }, index) {
  const top = TOP + index * LINE;
  function bar(y, value, fill, label) {
    const length = Math.round((LONGEST_BAR * value) / Math.max(ours, peer));
    const rect = `<rect x="${BARS_AT}" y="${y}" width="${length}" height="${BAR}" rx="2" fill="${fill}"/>`;
    return rect + text(BARS_AT + length + 6, y + BAR - 2, `${label} ${amount(value, unit)}`, 'font-size="11"');
  }
  return [
    text(16, top + BAR + 5, work),
    bar(top, ours, "#2563eb", "Splicebox"),
    bar(top + BAR + 2, peer, "#b6bcc6", name),
    text(WIDTH - 16, top + BAR + 5, times(ratio), 'text-anchor="end" font-weight="600"'),
  ].join("\n");
}

/** Splicebox and the best peer, for every line that has one. */
export function chart(lines) {
  const compared = lines.filter(({ ratio }) => ratio);
  const height = TOP + compared.length * LINE;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, sans-serif" font-size="12" fill="#1f2328">
<title>Splicebox beside the best peer</title>
<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>
${text(16, 26, "Splicebox beside the best peer. Shorter is better.", 'font-size="14" font-weight="600"')}
${compared.map(draw).join("\n")}
</svg>
`;
}
