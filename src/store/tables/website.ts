export interface WebsiteTables {
  /** Somebody on a channel, such as one browser or one phone, and the conversation that they are in now. */
  threads: {
    id: string;
    conversation_id: string;
    /** A digest of the identity that came with the channel, and when its proof runs out. */
    stated: string | null;
    stated_until: number | null;
    /** Set once an email code was entered, and moved on by every message. */
    proven_until: number | null;
    /** Follows from the conversation's `waiting`. Only release 0.1.0 wrote `asking`. */
    step: "asking" | "address" | "mailing" | "code" | null;
    /** The address, until it is proven. */
    sealed: string | null;
    /** A keyed digest. */
    code: string | null;
    code_until: number;
    tries_left: number;
  };
  /** `id` is the workspace's. */
  identity_secrets: { id: string; sealed: string };
}
