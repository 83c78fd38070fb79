import { afterEach, expect, test, vi } from "vitest";
import { createModel } from "../../src/models/index.js";
import { KEY, PROMPT, PROVIDERS, WIRES } from "./wire.js";

afterEach(() => vi.useRealTimers());

/** Asks a provider that sends `frames`, or not even headers, and then hangs. Gives the error, and the seconds it took. */
async function hang(provider, frames, settings) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  let dialled;
  const wasDialled = new Promise((resolve) => (dialled = resolve));
  const fetch = (_, { signal }) =>
    new Promise((resolve, reject) => {
      dialled();
      signal.addEventListener("abort", () => reject(signal.reason));
      const start = (stream) => {
        stream.enqueue(Buffer.from(frames.join("")));
        signal.addEventListener("abort", () => stream.error(signal.reason));
      };
      if (frames) resolve(new Response(new ReadableStream({ start })));
    });
  const config = {
    provider,
    model: WIRES[provider].model,
    apiKey: KEY,
    baseUrl: "https://llm.example/v1",
    ...settings,
  };
  let error;
  (async () => {
    for await (const _ of createModel(config, { fetch }).stream(PROMPT, new AbortController().signal));
  })().catch((thrown) => (error = thrown));
  await wasDialled;
  let seconds = 0;
  await vi.advanceTimersByTimeAsync(0);
  for (; !error && seconds < 200; seconds++) await vi.advanceTimersByTimeAsync(1000);
  return [error?.code, seconds];
}

test.each(PROVIDERS)(
  "%s is given up after 15 s of silence: before its headers, after them, or amid words",
  async (name) => {
    const [opening] = WIRES[name].frames({});
    const [words] = WIRES[name].frames({ words: ["It is"] });
    for (const frames of [undefined, [...opening, ": waiting\n\n"], words])
      expect(await hang(name, frames)).toEqual(["timeout", 15]);
  },
);

test("a model that has begun to think in silence has until the deadline", async () => {
  const [[created, thinking]] = WIRES.openai.frames({ signature: "c2ln" });
  expect(await hang("openai", [created, thinking])).toEqual(["timeout", 45]);
});

test.each([
  [{ silenceMs: 40_000 }, 40],
  [{ silenceMs: 90_000 }, 90],
  [{ timeoutMs: 120_000 }, 120],
  [{ timeoutMs: 120_000, silenceMs: 5000 }, 5],
])("with %j a slow server is waited for %i s", async (settings, seconds) => {
  expect(await hang("openai-compatible", undefined, settings)).toEqual(["timeout", seconds]);
});
