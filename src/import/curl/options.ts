import { ImportError } from "../import-error.js";
import { SHORT_OPTIONS, SWITCHES, VALUE_OPTIONS } from "./option-names.js";
import type { Word } from "./word.js";

/** An option under its long name. A bare URL is the option `url`. */
export interface Option {
  name: string;
  value: string;
  start: number;
}

const ALL_OPTIONS = [...VALUE_OPTIONS, ...SWITCHES];

/** Reads curl's arguments up to the end of its first request. `source` is the pasted text, for positions. */
export function readOptions(words: Word[], source: string): Option[] {
  const options: Option[] = [];
  let onlyUrls = false;
  for (let index = 0; index < words.length; index++) {
    const { text, start } = words[index] as Word;
    const refuse = (reason: string): never => {
      throw new ImportError(reason, source.slice(0, start));
    };
    const add = (name: string, attached?: string): void => {
      const value = VALUE_OPTIONS.has(name) ? (attached ?? words[++index]?.text) : "";
      options.push({ name, value: value ?? refuse(`--${name} needs a value`), start });
    };
    // Word processors turn "--" and "-" into a dash.
    const word = text.replace(/^[–—−](?=[a-z][a-z\d-]{2})/, "--").replace(/^[–—−]/, "-");

    if (onlyUrls || !/^-./s.test(word)) {
      if (text.trim() !== "") add("url", text.trim());
    } else if (word === "--") onlyUrls = true;
    else if (word.startsWith("--")) {
      const [, written = "", attached] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
      add(longName(written.replace(/^expand-/, ""), refuse), attached);
    } else {
      for (let at = 1; at < word.length; at++) {
        const name = SHORT_OPTIONS.get(word.charAt(at)) ?? refuse(`curl has no option -${word[at]}`);
        add(name, word.slice(at + 1) || undefined);
        if (VALUE_OPTIONS.has(name)) break;
      }
    }
  }
  const next = options.findIndex(({ name }) => name === "next");
  return next < 0 ? options : options.slice(0, next + 1);
}

/** curl takes any letter case, and any beginning that only one option has. */
function longName(written: string, refuse: (reason: string) => never): string {
  const name = written.toLowerCase();
  if (VALUE_OPTIONS.has(name) || SWITCHES.has(name.replace(/^no-/, ""))) return name;
  const [only, other] = ALL_OPTIONS.filter((option) => option.startsWith(name));
  if (other) refuse(`--${name} could be --${only} or --${other}: write it out`);
  return only ?? refuse(`curl has no option --${/^[\w.-]{0,30}/.exec(written)}`);
}
