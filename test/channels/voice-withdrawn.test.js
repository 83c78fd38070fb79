import { expect, onTestFinished, test } from "vitest";
import { Playback } from "../../src/channels/voice/playback.js";
import { Speaker } from "../../src/channels/voice/speaker.js";

const FALLBACK = "Returns are free.";

function speaking(text) {
  const tokens = [];
  const voice = new Speaker(new Playback(({ token }) => tokens.push(token), Date.now), "en-US");
  onTestFinished(() => voice.dropDraft());
  voice.draft({ type: "turn_started", turn_id: "t" });
  voice.draft({ type: "text", text });
  function endWithFallback() {
    voice.draft({ type: "text", text: FALLBACK });
    voice.message({ text: FALLBACK, turn_id: "t" });
    return tokens.join("").trim();
  }
  return { voice, endWithFallback };
}

test.each([
  ["You can return it within 4", FALLBACK],
  ["Good question. You can return it within 4", `Good question. ${FALLBACK}`],
])("of %j, the unfinished sentence is never spoken", (text, heard) => {
  const { voice, endWithFallback } = speaking(text);
  voice.draft({ type: "text_withdrawn", length: text.length });
  expect(endWithFallback()).toBe(heard);
});

test("a call that follows does not speak the withdrawn words, and an interruption before the answer does not silence it", () => {
  const { voice, endWithFallback } = speaking("Within 4");
  voice.draft({ type: "text_withdrawn", length: 8 });
  voice.draft({ type: "call_started" });
  voice.draft({ type: "text", text: "Within 5" });
  voice.draft({ type: "text_withdrawn", length: 8 });
  voice.interrupt();
  expect(endWithFallback()).toBe(FALLBACK);
});

test("half a sentence is not spoken when the turn is run again after a crash", () => {
  const { voice, endWithFallback } = speaking("You can return it within 4");
  voice.draft({ type: "turn_started", turn_id: "t" });
  expect(endWithFallback()).toBe(FALLBACK);
});
