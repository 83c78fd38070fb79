import type { ChannelSettings } from "../../api/channels.js";
import type { Adapter } from "../adapter.js";
import { testAccount } from "./account.js";
import { webhook } from "./webhook.js";

/** Twilio ConversationRelay. It has no `sending`, since replies go down the call's own socket. */
export const voice: Adapter<ChannelSettings<"voice">> = {
  secrets: { auth_token: { goesTo: ({ api_url }) => new URL(api_url).origin } },
  test: testAccount,
  webhook,
  // Long enough for a call to move to another server.
  liveWaitMs: 20_000,
};
