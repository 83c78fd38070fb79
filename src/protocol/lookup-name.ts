/** The names that every expression can read. */
export const GLOBALS = ["args", "visitor", "channel", "now"];

/** With CEL's reserved words, and the names that it gives to types. */
const RESERVED = `${GLOBALS.join(" ")} item cel google optional true false null in as break const continue else for function
  if import let loop package namespace return var void while bool bytes double dyn int list map null_type string type uint`;

/** Whether an expression could read a lookup by this name. */
export function isLookupName(name: string): boolean {
  return /^[a-z]\w*$/i.test(name) && !RESERVED.split(/\s+/).includes(name) && !(name in {});
}
