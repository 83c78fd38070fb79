import type { Node } from "./document.js";
import type { Field } from "./field.js";
import type { Flatten } from "./flatten.js";
import type { References } from "./references.js";

/** What one operation is read with. All but `notes` lasts for the whole document. */
export interface Reading {
  references: References;
  flatten: Flatten;
  /** Plain parameters that many operations share, such as `page`, are read once. */
  shared: Map<Node, Field>;
  notes: Set<string>;
}
