import { randomUUID } from "node:crypto";
import type { CallContext } from "../call/context.js";
import { CUSTOMER } from "../demo/stock.js";
import type { Project } from "../project/load.js";
import { VISITOR_FORMS, visitorAs } from "../project/visitor.js";
import { CommandError } from "./command-error.js";
import type { ProjectFlags, VisitorFlags } from "./options.js";
import { splitPair } from "./pairs.js";

/** Who the owner is playing. In the demo that is its sample customer, unless `--as` says otherwise. */
export function contextOf(flags: VisitorFlags & ProjectFlags, project: Project): CallContext {
  const visitor = visitorAs(flags.as ?? (flags.demo ? CUSTOMER : "anonymous"));
  if (!visitor) throw new CommandError(`--as takes ${VISITOR_FORMS}.`);
  if (flags.claim && !visitor.verified)
    throw new CommandError("--claim needs --as: only a verified visitor has claims.");
  return {
    visitor: flags.claim ? { ...visitor, claims: Object.fromEntries(flags.claim.map(splitPair)) } : visitor,
    agent: project.agent.name,
    language: flags.language,
    screen: flags.screen,
    page: flags.page && Object.fromEntries(flags.page.map(splitPair)),
    userToken: flags.userToken,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    conversationId: randomUUID(),
  };
}
