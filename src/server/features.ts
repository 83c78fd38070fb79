import { access } from "./access/index.js";
import { channels } from "./channels/index.js";
import { content } from "./content/index.js";
import { conversations } from "./conversations/index.js";
import { dashboard } from "./dashboard/index.js";
import type { Feature } from "./http/route.js";
import { mcp } from "./mcp/index.js";
import { operations } from "./operations/index.js";
import { tools } from "./tools/index.js";
import { website } from "./website/index.js";

export const FEATURES: Feature[] = [
  operations,
  access,
  tools,
  mcp,
  content,
  conversations,
  channels,
  website,
  dashboard,
];
