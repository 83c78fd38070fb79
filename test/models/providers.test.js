import { describe } from "vitest";
import { testConversations } from "./conversations.js";
import { PROVIDERS, startProvider } from "./wire.js";

describe.each(PROVIDERS)("%s's strict stand-in", (name) =>
  testConversations((...steps) => startProvider(name, ...steps)),
);
