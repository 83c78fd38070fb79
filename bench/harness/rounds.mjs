import { startSubject } from "./processes.mjs";

const percentile = (share) => (values) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = percentile(0.5);
export const p99 = percentile(0.99);

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** From each subject's samples to `medians(figure)`, which gives `{ [subject]: value }`. */
export const mediansOf = (samples) => (figure) =>
  mapValues(samples, (list) => median(list.map((sample) => sample[figure])));

/**
 * Warms each subject up, then lets them take turns, so that a noisy moment falls on all alike.
 * `subjects` is `{ [label]: { file, work, settings } }`.
 */
export async function interleave(subjects, { start = startSubject, warmUp, afterWarmUp, rounds, count }) {
  const labels = Object.keys(subjects);
  const running = await Promise.all(Object.values(subjects).map(start));
  try {
    await Promise.all(running.map((subject) => subject.run(warmUp)));
    await afterWarmUp?.();
    const samples = mapValues(subjects, () => []);
    for (let round = 0; round < rounds; round++) {
      for (const [index, subject] of running.entries()) samples[labels[index]].push(await subject.run(count));
    }
    return mediansOf(samples);
  } finally {
    for (const subject of running) subject.stop();
  }
}
