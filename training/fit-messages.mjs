// Learns what a message does and which of its words name a thing, from training/messages.
import { readdirSync, readFileSync } from "node:fs";
import { ACTS, actSigns, scaleOf, thingSigns, UNIT } from "../dist/engine/learned/message.js";
import { Reading } from "../dist/engine/reading.js";
import { chancesOf, fit, numbering, percent, save, seededRandom } from "./softmax-fit.mjs";

/** A word is common, and a sign is kept, when this many messages have it. */
const LEAST_MESSAGES = 2;
/** Each message is also learned with this share of its words unknown, since real messages are full of new words. */
const FORGOTTEN = [0, 0.1, 0.2];

function readMessages() {
  const folder = new URL("messages/", import.meta.url);
  return readdirSync(folder).flatMap((file) => {
    let act;
    const lines = readFileSync(new URL(file, folder), "utf8").split(/\r?\n/);
    return lines.flatMap((line) => {
      if (line.startsWith("# ")) act = line.slice(2).trim();
      if (line.startsWith("# ") || !line.trim()) return [];
      if (!ACTS.includes(act)) throw new Error(`${file}: "${act}" is not one of ${ACTS.join(", ")}.`);
      const reading = new Reading(line.replace(/[[\]]/g, ""), { language: file.slice(0, 2) });
      const spans = [...line.matchAll(/\[([^\]]+)\]/g)].map(({ 1: thing, index }, at) => [
        index - 2 * at,
        thing.length,
      ]);
      const isThing = reading.tokens.map(({ start }) =>
        spans.some(([from, length]) => from <= start && start < from + length),
      );
      return { act, reading, isThing };
    });
  });
}

function counted(lists) {
  const counts = new Map();
  for (const name of lists.flatMap((list) => [...new Set(list)])) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (name) => counts.get(name) ?? 0;
}

function learn(messages) {
  const wordsIn = (inThings) =>
    counted(
      messages.map(({ reading, isThing }) =>
        reading.tokens.filter((_, at) => isThing[at] === inThings).map(({ folded }) => folded),
      ),
    );
  const [outside, inside] = [wordsIn(false), wordsIn(true)];
  const isCommon = (word) => outside(word) >= LEAST_MESSAGES && outside(word) > inside(word);
  const actCount = counted(messages.map(({ reading }) => actSigns(reading, isCommon)));
  const thingCount = counted(messages.map(({ reading }) => thingSigns(reading, isCommon).flat()));
  const [acts, things] = [numbering(), numbering()];
  const actExample = ({ reading, act }, known = isCommon) => {
    const all = actSigns(reading, known);
    const kept = all.filter((sign) => actCount(sign) > LEAST_MESSAGES || isCommon(sign)).map(acts.of);
    const values = kept.map(() => scaleOf(all));
    return ACTS.map((one, at) => ({
      signs: kept.map((sign) => sign * ACTS.length + at),
      values,
      isRight: one === act,
    }));
  };
  const thingExamples = ({ reading, isThing }, known = isCommon) =>
    thingSigns(reading, known).map((all, at) => {
      const signs = all.filter((sign) => thingCount(sign) > LEAST_MESSAGES).map(things.of);
      return [
        { signs, values: signs.map(() => 1), isRight: isThing[at] },
        { signs: [], values: [], isRight: !isThing[at] },
      ];
    });

  const random = seededRandom();
  const copies = FORGOTTEN.flatMap((share) =>
    messages.map((message) => {
      const lost = new Set(
        message.reading.tokens.filter(({ minor }) => !minor && random() < share).map(({ folded }) => folded),
      );
      return [message, (word) => isCommon(word) && !lost.has(word)];
    }),
  );
  const actData = copies.map((copy) => actExample(...copy));
  const thingData = messages.flatMap((message) => thingExamples(message));
  const actWeights = fit(actData, acts.numbers.size * ACTS.length, { passes: 4, rate: 0.6, shrink: 0.03 });
  const thingWeights = fit(thingData, things.numbers.size, { passes: 6, rate: 0.3, shrink: 0.5 });

  const rounded = (weight) => Math.round(weight * 10) / 10;
  const actTable = [...acts.numbers].map(([sign, at]) => [
    sign,
    Array.from(actWeights.slice(at * ACTS.length, (at + 1) * ACTS.length), (weight) => Math.round(weight / UNIT) || 0),
  ]);
  const thingTable = [...things.numbers].map(([sign, at]) => [sign, rounded(thingWeights[at])]);
  return {
    tables: {
      // A common word is kept whatever it weighs, since that is how the engine knows it.
      acts: Object.fromEntries(
        actTable.filter(([sign, weights]) => isCommon(sign) || weights.some((weight) => Math.abs(weight) >= 3)),
      ),
      things: Object.fromEntries(thingTable.filter(([, weight]) => Math.abs(weight) >= 0.2)),
    },
    isRightAct: (message) => isBestRight(actExample(message), actWeights),
    areRightThings: (message) => thingExamples(message).every((options) => isBestRight(options, thingWeights)),
  };
}

function isBestRight(options, weights) {
  const chances = chancesOf(options, weights);
  return options[chances.indexOf(Math.max(...chances))]?.isRight;
}

// A message that is there twice would be in both parts of the split.
const messages = [...new Map(readMessages().map((message) => [message.reading.plain, message])).values()];
const heldOut = messages.filter((_, at) => at % 5 === 0);
const { isRightAct, areRightThings } = learn(messages.filter((_, at) => at % 5 !== 0));
for (const [name, some] of Object.entries({
  English: heldOut.filter(({ reading }) => reading.context.language === "en"),
  "other languages": heldOut.filter(({ reading }) => reading.context.language !== "en"),
})) {
  const share = (test) => percent(some.filter(test).length, some.length);
  console.log(
    `Held out, ${name}: ${some.length} messages, right act ${share(isRightAct)}, right things ${share(areRightThings)}`,
  );
}
save("messages.json", learn(messages).tables);
