import type { AccessTables } from "./access.js";
import type { ChannelTables } from "./channels.js";
import type { ContentTables } from "./content.js";
import type { ConversationTables } from "./conversations.js";
import type { CoreTables } from "./core.js";
import type { ToolTables } from "./tools.js";
import type { WebsiteTables } from "./website.js";

/** Columns are `text` or `bigint`, which both databases treat alike: JSON is text, a flag is 0 or 1, a time is Unix milliseconds. */
export type Tables = CoreTables &
  AccessTables &
  ToolTables &
  ContentTables &
  ConversationTables &
  WebsiteTables &
  ChannelTables;
