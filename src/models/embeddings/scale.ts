import type { Embedder } from "../embedder.js";
import { dot } from "./vector.js";

type Scale = NonNullable<Embedder["scale"]>;

/** Questions with their answers, on subjects that have nothing to do with each other. */
const probes = [
  ["Can I bring my dog?", "Pets are welcome in ground-floor rooms for a small nightly fee."],
  ["I can't log in any more", "Reset a forgotten password from the sign-in page, and we will email you a link."],
  ["How long will the parcel take?", "Standard delivery arrives within five working days of dispatch."],
  ["Is the cake suitable for coeliacs?", "All of our baking is gluten free and made in a separate kitchen."],
  ["The battery runs flat too fast", "Dim the screen and turn off location services to make a charge last longer."],
  ["When do I get paid?", "Salaries are transferred to your bank on the last Friday of each month."],
] as const;

/**
 * Gives an embedder the `scale` of its model, measured before its first vectors are handed out. Unrelated texts are
 * alike by 0.1 under some models and by 0.75 under others, so no fixed threshold could serve them all.
 */
export function withMeasuredScale(embedder: Embedder): Embedder {
  let scale: Scale | undefined;
  let measuring: Promise<Scale> | undefined;
  return {
    get scale(): Scale | undefined {
      return scale;
    },
    async embed(texts, kind): Promise<Float32Array[]> {
      measuring ??= measure(embedder).catch((error) => {
        measuring = undefined;
        throw error;
      });
      scale = await measuring;
      return embedder.embed(texts, kind);
    },
    inProcess: embedder.inProcess,
    close: embedder.close,
  };
}

async function measure(embedder: Embedder): Promise<Scale> {
  const questions = await embedder.embed(
    probes.map(([question]) => question),
    "query",
  );
  const answers = await embedder.embed(
    probes.map(([, answer]) => answer),
    "document",
  );
  const pairs = questions.flatMap((question, i) =>
    answers.map((answer, j) => ({ related: i === j, similarity: dot(question, answer) })),
  );
  const mean = (related: boolean): number => {
    const chosen = pairs.filter((pair) => pair.related === related);
    return chosen.reduce((sum, { similarity }) => sum + similarity, 0) / chosen.length;
  };
  const [distant, related] = [mean(false), mean(true)];
  // One business's texts have more in common than the probes do, even when they are unrelated.
  if (related > distant) return { unrelated: distant + 0.15 * (related - distant), related };
  throw new Error("The embedding model does not tell related sentences from unrelated ones.");
}
