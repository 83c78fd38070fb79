import { expect, test } from "vitest";
import { open, PROVIDERS } from "./wire.js";

// Mistral has no such finish reason.
test.each(PROVIDERS.filter((name) => name !== "mistral"))(
  "a reply that %s's filter stops halfway is an error, and is not tried again",
  async (provider) => {
    const { ask, requests } = await open(provider, { words: ["You can return it within 4"], filtered: true });
    await expect(ask()).rejects.toMatchObject({ code: "refused" });
    expect(requests).toHaveLength(1);
  },
);
