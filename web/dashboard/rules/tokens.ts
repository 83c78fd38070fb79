// Just enough CEL to find the names and values in an expression. The server checks and runs it.

export interface Token {
  text: string;
  start: number;
  end: number;
  /** What a string literal says. Absent for one in a rare notation. */
  string?: string;
  /** For a name with its fields, such as `order.lines[0]`: each key, and where it ends. */
  path?: { key: string | number; end: number }[];
  /** The path starts at a loop's variable. */
  isVariable?: boolean;
}

const STRING = String.raw`[rRbB]?(?<quote>'''|"""|'|")(?:[^\\]|\\.)*?(?:\k<quote>|$)`;
const PIECE = new RegExp(String.raw`//[^\n]*|${STRING}|\d+\.\d\w*|\w+|[<>=!]=|&&|\|\||\S`, "gs");
const NAME = /^(?!(?:in|true|false|null)$)[a-z_]\w*$/i;
const BINDERS = ["all", "exists", "exists_one", "filter", "map", "bind"];
const ESCAPES: Record<string, string> = { "\\": "\\", "'": "'", '"': '"', n: "\n", r: "\r", t: "\t" };

export function quote(text: string): string {
  return `'${text.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r")}'`;
}

/** The step to a field: `.status`, or `['refunded-at']` for a key that is not a name. */
export function stepTo(key: string): string {
  return NAME.test(key) ? `.${key}` : `[${quote(key)}]`;
}

function unquote(text: string): string | undefined {
  const inner = /^(['"])((?:(?!\1)[^\\\n\r]|\\[\\'"nrt])*)\1$/.exec(text)?.[2];
  return inner?.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

export function tokensOf(expression: string): Token[] {
  const pieces = Array.from(expression.matchAll(PIECE), ({ 0: text, index: start }): Token => {
    return { text, start, end: start + text.length, string: unquote(text) };
  });
  const textAt = (at: number): string => pieces[at]?.text ?? "";
  const isName = (at: number): boolean => NAME.test(textAt(at)) && textAt(at + 1) !== "(";

  /** The key that starts at this piece, and how many pieces it takes. */
  function stepAt(at: number): [key: string | number, length: number] | undefined {
    if (textAt(at) === "." && isName(at + 1)) return [textAt(at + 1), 2];
    const key = /^\d+$/.test(textAt(at + 1)) ? Number(textAt(at + 1)) : pieces[at + 1]?.string;
    return textAt(at) === "[" && textAt(at + 2) === "]" && key !== undefined ? [key, 3] : undefined;
  }

  const tokens: Token[] = [];
  /** For each open bracket: the variable that it binds, and the commas before that holds. */
  const brackets: { variable?: string; commasToGo: number }[] = [];
  let next = 0;
  for (const [at, piece] of pieces.entries()) {
    if (at < next) continue;
    const { text, start } = piece;
    const inner = brackets.at(-1);
    if ("([{".includes(text)) {
      const binds = text === "(" && textAt(at - 2) === "." && BINDERS.includes(textAt(at - 1));
      brackets.push({ variable: binds ? textAt(at + 1) : undefined, commasToGo: textAt(at - 1) === "bind" ? 2 : 1 });
    } else if (")]}".includes(text)) brackets.pop();
    else if (text === "," && inner) inner.commasToGo--;

    if (!isName(at) || textAt(at - 1) === ".") {
      tokens.push(piece);
      continue;
    }
    const path: Token["path"] = [{ key: text, end: piece.end }];
    let { end } = piece;
    next = at + 1;
    for (let step = stepAt(next); step; step = stepAt(next)) {
      next += step[1];
      end = pieces[next - 1]?.end ?? end;
      path.push({ key: step[0], end });
    }
    const isDeclared = textAt(at - 1) === "(" && inner?.variable === text;
    const isVariable = isDeclared || brackets.some(({ variable, commasToGo }) => variable === text && commasToGo <= 0);
    tokens.push({ text: expression.slice(start, end), start, end, path, isVariable });
  }
  return tokens;
}

export function keysOf({ path = [] }: Token): (string | number)[] {
  return path.map(({ key }) => key);
}
