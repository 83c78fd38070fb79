import type { Location } from "../../tool/parameters.js";
import type { Shape } from "../inputs.js";
import type { Node } from "./document.js";

/** Something that an operation takes, as its document describes it. Its schema is flat, and read no deeper yet. */
export interface Field {
  name: string;
  location: Location;
  required: boolean;
  schema: Node;
  /** A parameter's description, which wins over its schema's. */
  description?: unknown;
  /** How to write a value that can only be sent as text. */
  hint?: string;
  commaSeparated?: boolean;
  deprecated?: boolean;
  /** This is the body itself, not one of its keys. */
  whole?: boolean;
  /** Kept once it is worked out, if it has no inner parts. */
  shape?: Shape;
}
