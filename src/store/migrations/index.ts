import { core } from "./001-core.js";
import { access } from "./002-access.js";
import { tools } from "./003-tools.js";
import { content } from "./004-content.js";
import { conversations } from "./005-conversations.js";
import { website } from "./006-website.js";
import { channels } from "./007-channels.js";
import { editorHosts } from "./008-editor-hosts.js";
import { clock } from "./009-clock.js";
import { suspended } from "./010-suspended.js";
import { visitorAddresses } from "./011-visitor-addresses.js";
import { waiting } from "./012-waiting.js";
import { teamRequests } from "./013-team-requests.js";
import { valueNotes } from "./014-value-notes.js";
import { siteReading } from "./015-site-reading.js";
import { modelFailure } from "./016-model-failure.js";
import type { DataMigration } from "./columns.js";

/** Only ever added to. A database's format is how many of these it has had. */
export const MIGRATIONS: DataMigration[] = [
  core,
  access,
  tools,
  content,
  conversations,
  website,
  channels,
  editorHosts,
  clock,
  suspended,
  visitorAddresses,
  waiting,
  teamRequests,
  valueNotes,
  siteReading,
  modelFailure,
];
