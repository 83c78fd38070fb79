import type { Card } from "./card.js";
import type { JsonObject } from "./json.js";
import type { FailureCode } from "./result.js";
import type { Detail } from "./rules.js";
import type { Choice, Citation, Confirmation } from "./turn-event.js";

export const HISTORY_VERSION = 1;

interface Versioned {
  /** Each entry has its own, since old entries are never rewritten. Left out, it is 1. */
  version?: number;
}

/** A confirmation as history keeps it. Its id is a digest of all this, the tool's revision and the visitor. */
export interface Approval extends Confirmation {
  nonce: string;
  /** ISO 8601. */
  expiresAt: string;
  /** The `Idempotency-Key` of an earlier attempt whose outcome is unknown. */
  repeats?: string;
  /** The paths of values that are not the visitor's words. */
  unsourced?: string[];
  /** What was said in the same reply before the request. */
  preface?: string;
  /** What the call came to when it was shown. The values themselves are not kept, since a model reads the history. */
  terms?: {
    digest: string;
    details: Detail[];
    /** The parameters that the details show. */
    detailed: string[];
    /** The visitor was told that a person will review it. */
    forTeam?: true;
  };
}

/** A call that was put before the team. */
export interface TeamWait {
  /** The `TeamRequest`'s. */
  id: string;
  /** A digest of who the visitor was proven to be. */
  visitor?: string;
}

/** What the assistant asked for, so that the next message can be read as the answer. */
export interface Question {
  tool?: string;
  missing: string[];
  arguments?: JsonObject;
  candidates?: string[];
}

/** A choice as history keeps it, with what picking it does. A model's choices have only a label. */
export interface OfferedChoice extends Choice {
  /** Goes on with this tool and these values. */
  request?: { tool: string; arguments: JsonObject };
  /** Quotes this passage. */
  passage?: { title: string; heading?: string };
  /** Hands over to the team. */
  person?: true;
}

export interface UserEntry extends Versioned {
  role: "user";
  content: string;
  /** The visitor's language, once it is known. */
  language?: string;
  /** When it was said, as ISO 8601, so that yesterday's "tomorrow" keeps its day. */
  at?: string;
  /** `content` is the label of a choice. The visitor chose these words, but did not write them. */
  picked?: true;
}

export interface AssistantEntry extends Versioned {
  role: "assistant";
  content: string;
  card?: Card;
  citations?: Citation[];
  approval?: Approval;
  asked?: Question;
  choices?: OfferedChoice[];
  /** The choices were shown with numbers, so a number picks one. */
  numbered?: true;
  /** The ids of the `quiet` calls whose results it shows after all. */
  shows?: string[];
  /** What a plain yes would accept. */
  offer?: "person" | "ticket";
  /** True while the visitor's last message waits for them to be verified, and false on the reply that then answers it. */
  needsVerification?: boolean;
  /** The visitor was not verified at all when they were asked, so any proof ends the wait, also one with no email. */
  wasAnonymous?: true;
  /** What a server's own line asks for during a verification. */
  verification?: "address" | "code";
  /** The id of an approval that a server has cancelled, as after a takeover. */
  cancels?: string;
  /** The tools that the model was offered, where it had to be a choice of them. Stored only when it changes. */
  slots?: string[];
  /** It answers no message: it tells of a late result or of the team's decision. */
  unprompted?: true;
}

/** A call and its result in one entry, so that neither can be stored or trimmed without the other. */
export interface ToolEntry extends Versioned {
  role: "tool";
  content: string;
  call?: { id: string; tool: string; arguments: JsonObject; echo?: JsonObject };
  code?: FailureCode;
  /** A write's `Idempotency-Key`. */
  key?: string;
  /** Made together with the call before it. */
  sameRound?: true;
  /** The built-in engine only looked, and the visitor was not told the result. */
  quiet?: true;
  /** The call now waits for the team. */
  team?: TeamWait;
  /** The id of the request to the team that ends here. */
  decides?: string;
}

/** A person on the team. Writing takes the conversation over. */
export interface MemberEntry extends Versioned {
  role: "member";
  content: string;
}

/** The assistant is silent from `requested` or `taken` until `ended`. */
export interface HandoffEntry extends Versioned {
  role: "handoff";
  state: "requested" | "taken" | "ended";
  /** ISO 8601. */
  at: string;
}

export type HistoryEntry = UserEntry | AssistantEntry | ToolEntry | MemberEntry | HandoffEntry;

/** Plain JSON, the same for every provider. Entries are only ever appended. */
export type History = readonly HistoryEntry[];
