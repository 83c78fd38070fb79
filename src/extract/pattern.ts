import { createContext, Script } from "node:vm";
import { LRUCache } from "lru-cache";

const TIME_LIMIT_MS = 100;
const SHORT_TEXT = 128;

const compiled = new LRUCache<string, { regex: RegExp; plain: boolean }>({ max: 2000 });
let sandbox: { script: Script; context: { work?: () => unknown } } | undefined;

export function isValidPattern(pattern: string): boolean {
  try {
    compile(pattern);
    return true;
  } catch {
    return false;
  }
}

/** Tests an owner's pattern without letting it stall the process: one that backtracks too long does not match. */
export function matchesPattern(pattern: string, text: string): boolean {
  return tryPattern(pattern, text, TIME_LIMIT_MS) === true;
}

/** Gives nothing when the pattern backtracked for too long. */
export function tryPattern(pattern: string, text: string, limitMs: number): boolean | undefined {
  const { regex, plain } = compile(pattern);
  return plain && text.length <= SHORT_TEXT ? regex.test(text) : withinTimeLimit(() => regex.test(text), limitMs);
}

/** Gives nothing when the work was stopped. Only V8's watchdog can interrupt a regular expression. */
export function withinTimeLimit<T>(work: () => T, limitMs = TIME_LIMIT_MS): T | undefined {
  sandbox ??= { script: new Script("work()"), context: createContext({}) };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: limitMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}

/** With no repeated group, two open repeats at most and few alternatives, the work on a short text has a small bound. */
function isPlain(pattern: string): boolean {
  const count = (marks: RegExp): number => pattern.replaceAll("(?:", "(").split(marks).length - 1;
  return !/\)[*+{]|\\[1-9k]/.test(pattern) && count(/[*+?,]/) <= 2 && count(/\|/) <= 3;
}

function compile(pattern: string): { regex: RegExp; plain: boolean } {
  let entry = compiled.get(pattern);
  if (!entry) {
    // Unicode mode refuses escapes such as `\-` that API descriptions are full of, so only patterns that need it get it.
    entry = {
      regex: new RegExp(pattern, /\\[pPu]\{|[\ud800-\udfff]/.test(pattern) ? "u" : ""),
      plain: isPlain(pattern),
    };
    compiled.set(pattern, entry);
  }
  return entry;
}
