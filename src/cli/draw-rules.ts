import type { Json } from "../protocol/json.js";
import type { Detail, RuleReport, RuleVerdict } from "../protocol/rules.js";
import { oneLine } from "./draw-card.js";
import { indent, paint } from "./terminal.js";

const VERDICTS: Record<RuleVerdict["verdict"], string> = {
  passed: paint("green", "holds"),
  refused: paint("red", "refuses"),
  team: paint("yellow", "the team decides"),
  undecided: paint("yellow", "undecided"),
};

/** A rule and its verdict, then the values behind it and what is wrong. */
export function ruleLines({ require, verdict, values, message, problem }: RuleVerdict): string[] {
  const said = verdict === "refused" || verdict === "team" ? message : problem;
  return [
    `${VERDICTS[verdict]}: ${oneLine(require)}`,
    ...[...valueLines(values), ...(said ? [oneLine(said)] : [])].map((line) => indent(line)),
  ];
}

/** How a call's rules were decided, and what the visitor would be shown. */
export function drawRules(report: RuleReport | undefined, details: Detail[] = []): string {
  const { lookups = [], values = {}, rules = [] } = report ?? {};
  const sections = {
    Lookups: lookups.map(
      ({ name, tool, data, problem }) => `${name}: ${problem ?? (data === undefined ? "skipped" : `read by ${tool}`)}`,
    ),
    Values: valueLines(values),
    Rules: rules.flatMap(ruleLines),
    Details: details.map(({ label, value }) => oneLine(`${label}: ${value}`)),
  };
  return Object.entries(sections)
    .flatMap(([title, lines]) => (lines.length > 0 ? `${paint("dim", `${title}:`)}\n${indent(lines.join("\n"))}` : []))
    .join("\n\n");
}

function valueLines(values: Record<string, Json>): string[] {
  return Object.entries(values).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
}
