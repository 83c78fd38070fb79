import type { Effect } from "../protocol/effect.js";
import type { ParametersSchema } from "../protocol/json-schema.js";
import type { Translations } from "./translate.js";

/** What a model may see of a tool. */
export interface ListedTool {
  name: string;
  description: string;
  parameters: ParametersSchema;
}

/** A read whose records hold a parameter's values. */
export interface ValueSource {
  tool: string;
  /** For `choices`, the field of each record. For `from`, the path from the top of the tool's data. */
  path: string;
  by: "choices" | "from";
}

/** What the assistant needs to know of a tool. It holds no address and no credential. */
export interface ToolProfile extends ListedTool {
  displayName: string;
  /** Changes whenever the definition does. */
  revision: string;
  method: string;
  effect: Effect;
  confirm: boolean;
  confirmText?: string;
  translations?: Translations;
  examples: string[];
  /** It always takes one of the model's slots when the visitor can use it. */
  pinned?: boolean;
  scope: "global" | "screen";
  verifiedOnly: boolean;
  /** It is verified-only, and its result is surely the visitor's own. */
  tiedToVisitor: boolean;
  /** For each of `parameters` that has any: its `choices`, and then its `from`. */
  valueSources: Record<string, ValueSource[]>;
  /** The request carries something of the visitor's or of this conversation: identity, token, contact, page values. Or a rule may depend on it. */
  personal: boolean;
  cacheAnswers: boolean;
  emitsEvent?: string;
  hasCard: boolean;
  responseFields?: string[];
  languages?: string[];
  languageParam?: string;
}
