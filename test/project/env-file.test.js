import { expect, test } from "vitest";
import { parseEnv } from "../../src/project/env-file.js";

test.each([
  ["KEY=abc#def", "abc#def"],
  ["## Keys\r\nexport KEY=#a#b # a note", "#a#b"],
  ['KEY="a #b\nc#d"# a note', "a #b\nc#d"],
  ["KEY= # to fill in", ""],
])("in .env, %j is %j", (text, KEY) => {
  expect(parseEnv(text)).toEqual({ KEY });
});
