import type { Header } from "postal-mime";

/**
 * Whether the receiving server says that DMARC passed for this domain (RFC 8601). Anyone can write such a header, but
 * the server puts its own above theirs, so only the topmost in its name is read.
 */
export function reportsDmarcPass(headers: Header[], server: string, domain: string): boolean {
  const [, ...results] =
    headers
      .filter(({ key }) => key === "authentication-results")
      .map(({ value }) => clausesOf(value))
      .find(([first]) => first?.[0] === server) ?? [];
  // A second verdict can only be the sender's, smuggled in through an address that the server repeated.
  const [verdict, ...others] = results.filter(([method]) => method?.startsWith("dmarc="));
  const about = verdict?.filter((word) => word.startsWith("header.from="));
  return others.length === 0 && verdict?.[0] === "dmarc=pass" && about?.join() === `header.from=${domain}`;
}

/** The words of each clause. Comments are dropped, and a quoted string can neither end a word nor a clause. */
function clausesOf(value: string): string[][] {
  let plain = "";
  let depth = 0;
  let quoted = false;
  for (const [token] of value.toLowerCase().matchAll(/\\.|./gs)) {
    if (depth === 0 && token === '"') quoted = !quoted;
    else if (quoted) plain += token.replace(/[\s;=]/, "_");
    else if (token === "(") depth++;
    else if (token === ")" && depth > 0) plain += --depth === 0 ? " " : "";
    else if (depth === 0) plain += token;
  }
  const clauses = plain.replace(/\s+/g, " ").replace(/ ?= ?/g, "=").split(";");
  // Whatever was left open may have swallowed the true verdict.
  return (quoted || depth > 0 ? clauses.slice(0, 1) : clauses).map((clause) => clause.trim().split(" "));
}
