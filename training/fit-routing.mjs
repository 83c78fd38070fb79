// Learns how much each sign counts when the engine picks a tool or a passage, from training/routing.
import { readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createEmbedder, createKnowledge } from "../dist/assistant/index.js";
import { nearestPassages } from "../dist/assistant/knowledge/candidates.js";
import { sureOf } from "../dist/engine/choose.js";
import { createEngine } from "../dist/engine/index.js";
import { hasMeaning, weigh } from "../dist/engine/weigh.js";
import { createToolbox } from "../dist/index.js";
import { chancesOf, fit, numbering, percent, save, seededRandom } from "./softmax-fit.mjs";

const { values: flags } = parseArgs({ options: { misses: { type: "boolean" } } });
const DESCENT = { passes: 12, rate: 0.5, shrink: 1 };
/** Learning from every message again would teach the engine that most questions have no answer. */
const SHARE_FOR_VARIANTS = 0.35;
const now = new Date("2027-03-10T09:00:00Z");
const local = createEmbedder("local");
const vectors = new Map();
const random = seededRandom();
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** A customer may also type the very name of a tool. */
function namesOf(tools) {
  return tools.map(({ name, displayName }) => ({ targets: [name], text: displayName }));
}

function readCases(name) {
  const lines = read(`routing/${name}.txt`).split(/\r?\n/);
  return lines.flatMap((line) => {
    const [targets, text, after] = line.split(" | ").map((part) => part.trim());
    return text ? { targets: targets.split(" ; "), text, focus: after?.replace("after ", "") } : [];
  });
}

/** A business as it is, and as less careful owners would have it: with no examples, and with parts of it missing. */
function variantsOf({ tools, knowledge, languages }) {
  const toolbox = createToolbox({
    tools: JSON.parse(JSON.stringify(tools).replaceAll('"API/', '"https://api.example.com/')),
    languages,
  });
  const { offered, withheld } = toolbox.survey({ channel: "test" });
  const profiles = [...offered, ...withheld.map(({ tool }) => tool)];
  const some = (list, share) => list.filter(() => random() < share);
  const bare = profiles.map((profile) => ({ ...profile, examples: [] }));
  return [
    { tools: profiles, knowledge },
    { tools: some(bare, 0.8), knowledge: some(knowledge, 0.7) },
    { tools: some(profiles, 0.5), knowledge: some(knowledge, 0.2) },
  ];
}

function isTarget({ fit: tool, passage, person }, targets) {
  if (!passage) return targets.includes(tool ? tool.tool.name : person && "person");
  return targets.includes([passage.title, passage.heading?.split(" › ").at(-1)].filter(Boolean).join(" › "));
}

async function examplesOf(name, embedder, names) {
  const examples = [];
  for (const [variant, { tools, knowledge: documents }] of variantsOf(
    JSON.parse(read(`businesses/${name}.json`)),
  ).entries()) {
    const [engine, knowledge] = [createEngine({ tools, embedder }), createKnowledge(documents, embedder)];
    await Promise.all([engine.ready(), knowledge.ready()]);
    const cases =
      variant === 0
        ? readCases(name)
        : [...readCases(name).filter(() => random() < SHARE_FOR_VARIANTS), ...namesOf(tools)];
    for (const { targets, text, focus } of cases) {
      // As documents, their vectors are kept on disk for the next run.
      if (embedder && !vectors.has(text)) vectors.set(text, (await embedder.embed([text], "document"))[0]);
      const query = { text, vector: embedder && vectors.get(text) };
      const scene = engine.sceneOf(
        { ...query, history: [], candidates: tools, passages: nearestPassages(knowledge, query), now },
        focus,
      );
      if (embedder && !hasMeaning(scene)) continue;
      const candidates = weigh(scene, tools.length);
      // Where no target is among the candidates, "none of these" is right.
      const isNone = targets.includes("none") || !candidates.some((one) => isTarget(one, targets));
      const options = candidates.map((candidate) => {
        const signs = candidate.signs
          .flatMap(([kind, values]) =>
            Object.entries(values).map(([sign, value]) => [`${kind}|${sign}`, Number(value)]),
          )
          .filter(([, value]) => value);
        const isRight = candidate.signs.length === 0 ? isNone : isTarget(candidate, targets);
        return {
          signs: signs.map(([sign]) => names.of(sign)),
          values: signs.map(([, value]) => value),
          isRight,
          candidate,
        };
      });
      examples.push({ business: name, variant, text, targets, scene, options });
    }
  }
  return examples;
}

/** What the engine does about an example with these weights. */
function outcomeOf({ options, scene }, weights) {
  const chances = chancesOf(options, weights);
  const ranked = options
    .map(({ candidate, isRight }, at) => ({ ...candidate, isRight, chance: chances[at] }))
    .sort((a, b) => b.chance - a.chance);
  const sure = sureOf(ranked, scene);
  const named = ranked.filter(({ signs }) => signs.length > 0);
  const isAnswerable = named.some(({ isRight }) => isRight) && !ranked.find(({ signs }) => signs.length === 0).isRight;
  const offers = named.slice(0, 4).some(({ isRight, chance }) => isRight && chance >= 0.03);
  const outcome = sure
    ? sure.isRight
      ? "right"
      : "wrong"
    : isAnswerable
      ? offers
        ? "offered"
        : "missed"
      : "declined";
  return { outcome, ranked, loss: -Math.log(ranked.reduce((sum, one) => sum + (one.isRight ? one.chance : 0), 1e-9)) };
}

async function learn(title, embedder) {
  const businesses = readdirSync(new URL("routing/", import.meta.url)).map((file) => file.replace(".txt", ""));
  const names = numbering();
  const examples = [];
  for (const name of businesses) examples.push(...(await examplesOf(name, embedder, names)));
  const fitted = (some) =>
    fit(
      some.map(({ options }) => options),
      names.numbers.size,
      DESCENT,
    );

  const results = businesses.flatMap((name) => {
    const weights = fitted(examples.filter(({ business }) => business !== name));
    return examples
      .filter(({ business, variant }) => business === name && variant === 0)
      .map((example) => ({ ...example, ...outcomeOf(example, weights) }));
  });
  const shares = ["right", "offered", "declined", "missed", "wrong"].map(
    (one) => `${one} ${percent(results.filter(({ outcome }) => outcome === one).length, results.length)}`,
  );
  const loss = results.reduce((sum, result) => sum + result.loss, 0) / results.length;
  console.log(
    `${title}, each business held out in turn (${results.length} messages): ${shares.join(", ")}; log loss ${loss.toFixed(3)}`,
  );
  for (const { outcome, text, targets, ranked } of results.filter(
    ({ outcome }) => flags.misses && embedder && /wrong|missed/.test(outcome),
  )) {
    const [{ fit: tool, passage, person, chance }] = ranked;
    console.log(
      `  ${outcome}: ${text} -> ${tool?.tool.name ?? passage?.heading ?? (person ? "person" : "none")} ${chance.toFixed(2)}, not ${targets}`,
    );
  }

  const weights = fitted(examples);
  const table = {};
  for (const [name, at] of names.numbers) {
    const [kind, sign] = name.split("|");
    table[kind] = { ...table[kind], [sign]: Math.round(weights[at] * 100) / 100 };
  }
  return table;
}

save("routing.json", { withMeaning: await learn("With embeddings", local), wordsOnly: await learn("Words only") });
await local.close();
