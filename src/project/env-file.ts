import { parse } from "dotenv";

/** A `#` that no space or closing quote stands before. */
const HASH_IN_VALUE = /(?<=[^\s'"`])#/g;

/** The variables of a `.env` file. As in a shell, `KEY=abc#def` is whole, where dotenv alone would give `abc`. */
export function parseEnv(text: string): Record<string, string> {
  // No text file has a NUL, so one can stand in for it.
  const variables = Object.entries(parse(text.replace(HASH_IN_VALUE, "\0")));
  return Object.fromEntries(variables.map(([name, value]) => [name, value.replaceAll("\0", "#")]));
}
