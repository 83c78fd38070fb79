// Generated from fixed seeds, so that every run gets the same inputs and none is a corpus that anything was tuned to.
import { SECRET, toolsOf } from "../harness/shop.mjs";

const SYLLABLES = "ba cor del fi gan hu jo kel lam mi nor pa qui ros sen ta ul ver wis yo zen bri sto fla".split(" ");
const FILLERS = "the a of to and in is for with you can your on it".split(" ");
const VOCABULARY = 50_000;
const PASSAGE_WORDS = 110;

function randomFrom(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const wordAt = (rank) =>
  Array.from(
    (rank + SYLLABLES.length).toString(SYLLABLES.length),
    (digit) => SYLLABLES[Number.parseInt(digit, 36)],
  ).join("");

/** As in real text, a word's frequency is inverse to its rank, and two words in five are stop words. */
export function prose(seed, words) {
  const random = randomFrom(seed);
  const word = () =>
    random() < 0.4 ? FILLERS[Math.floor(random() * FILLERS.length)] : wordAt(Math.floor(VOCABULARY ** random()));
  return Array.from({ length: words }, (_, at) => word() + (at % 14 === 13 ? "." : "")).join(" ");
}

export const headingOf = (number) => `${wordAt(1000 + number)} ${wordAt(30_000 + number)}`;
export const questionAbout = (number) => `What is the ${headingOf(number)} of ${prose(number, 4)}?`;

export const manualOf = (passages) =>
  Array.from({ length: passages }, (_, at) => `## ${headingOf(at)}\n\n${prose(at, PASSAGE_WORDS)}`).join("\n\n");

/** The first is `get_order`. */
export function toolsAt(apiUrl, count) {
  const kinds = toolsOf(101);
  return Array.from({ length: count }, (_, at) => {
    const { name, description, path, id } = kinds[at && 1 + (at % 100)];
    return {
      name: at ? `${name}_${at}` : name,
      description: at ? `${description} For ${prose(at, 8)}.` : description,
      url: `${apiUrl}${path}/{${id.name}}`,
      parameters: [id],
      card: { title: "id", subtitle: "status" },
      auth: { type: "hmac", secret: SECRET },
      verified_only: false,
    };
  });
}

export const lookup = (number) => `What is the status of my order ORD-${1000 + number}?`;
