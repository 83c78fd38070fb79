import type { Variables } from "../variables.js";

// Braces are structure to YAML. Those of `${VAR}` and `{{placeholder}}` are swapped for noncharacters while a file is
// parsed, one for one so that positions hold, and are dealt with afterwards in the parsed text.
const OPEN = "\ufdd0";
const CLOSE = "\ufdd1";

export function maskBraces(text: string): string {
  return text.replace(/\$\{[A-Za-z_]\w*\}|\{\{[^{}\n]*\}\}/g, (found) =>
    found.replaceAll("{", OPEN).replaceAll("}", CLOSE),
  );
}

export function unmaskBraces(text: string): string {
  return text.replaceAll(OPEN, "{").replaceAll(CLOSE, "}");
}

/** Whether any other YAML reader would take this unquoted text's `{{…}}` for a map. */
export function needsQuotes(masked: string, inFlow: boolean): boolean {
  return inFlow ? masked.includes(OPEN + OPEN) : masked.startsWith(OPEN + OPEN);
}

/** Fills in each `${VAR}` in one pass, so a value is never read as YAML or as a variable. `$${VAR}` stays `${VAR}`. */
export function substitute(text: string, variables: Variables, onUnset: (name: string) => void): string {
  return text.replace(/\$(\$?)\{([A-Za-z_]\w*)\}/g, (written, escaped: string, name: string) => {
    if (escaped) return written.slice(1);
    if (Object.hasOwn(variables, name)) return variables[name] as string;
    onUnset(name);
    return written;
  });
}
