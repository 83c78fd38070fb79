/** JSON Schema's types, as options. */
export const TYPE_NAMES = {
  string: "Text",
  number: "Number",
  integer: "Whole number",
  boolean: "Yes or no",
  array: "List",
  object: "Object",
};
