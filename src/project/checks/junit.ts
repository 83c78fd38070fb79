import { describeProblem } from "../problem.js";
import type { CheckResult } from "./run.js";

/** The report that CI systems read: a suite for each file, and a case for each check. */
export function junitReport(results: CheckResult[]): string {
  const suites = [...new Set(results.map(({ file }) => file))].flatMap((file) => {
    const own = results.filter((result) => result.file === file);
    return [`  <testsuite name="${xml(file)}" ${totals(own)}>`, ...own.map(testCase), "  </testsuite>"];
  });
  const root = `<testsuites name="splicebox" ${totals(results)}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, "</testsuites>", ""].join("\n");
}

function testCase({ name, file, durationMs, failure }: CheckResult): string {
  const start = `    <testcase name="${xml(name)}" classname="${xml(file)}" time="${seconds(durationMs)}"`;
  if (!failure) return `${start}/>`;
  const story = `${describeProblem(failure)}\nVisitor: ${failure.said}\nAssistant: ${failure.reply}`;
  return `${start}>\n      <failure message="${xml(failure.message)}">${xml(story)}</failure>\n    </testcase>`;
}

function totals(results: CheckResult[]): string {
  const time = seconds(results.reduce((sum, { durationMs }) => sum + durationMs, 0));
  return `tests="${results.length}" failures="${results.filter(({ failure }) => failure).length}" time="${time}"`;
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

/** XML has no way at all to write most control characters, so they are left out. */
function xml(text: string): string {
  return text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, "")
    .replace(/[<>&"]/g, (special) => `&#${special.charCodeAt(0)};`);
}
