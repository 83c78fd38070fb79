import { translation } from "../tool/translate.js";
import type { Arguments } from "./arguments.js";
import type { Reader } from "./card-format.js";
import type { CompiledTool } from "./compiled-tool.js";
import type { CallContext } from "./context.js";
import { decimalsOfApi } from "./currency-decimals.js";
import type { Secret } from "./redact.js";
import type { Runtime } from "./runtime.js";
import type { CallOptions } from "./toolbox-interface.js";

/** One call, as its stages pass it along. */
export interface Call {
  readonly tool: CompiledTool;
  readonly context: CallContext;
  readonly options: CallOptions;
  readonly runtime: Runtime;
  /** It serves a call that was already let through: a lookup, or a later poll. */
  readonly indirect: boolean;
  readonly id: string;
  readonly startedAt: number;
  /** Everything that must not come back in the result. Stages add what they put on the wire. */
  secrets: readonly Secret[];
  /** The arguments, once they are checked. A later poll has none. */
  args?: Arguments;
  /** A write has been answered with a 2xx. */
  accepted: boolean;
}

/** How this call's visitor reads amounts and dates. */
export function readerOf({ tool: { definition, settings }, context }: Call): Reader {
  const { language = settings.languages[0] ?? "en", timeZone } = context;
  return { language, timeZone, decimals: decimalsOfApi(definition) };
}

/** One of the owner's texts, translated if the tool has a translation. */
export function inVisitorsLanguage({ tool: { definition, settings }, context }: Call, text: string): string {
  return translation(definition.translations, text, context.language ?? settings.languages[0]) ?? text;
}
