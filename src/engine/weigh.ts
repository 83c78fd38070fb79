// Gives each tool and passage the chance that a message asks for it.
import { type Assignment, assign } from "./assign.js";
import { type KnownTool, takesCodeIn } from "./known-tool.js";
import learned from "./learned/routing.json" with { type: "json" };
import { softmax } from "./learned/softmax.js";
import type { FoundPassage } from "./proposal.js";
import { overlaps, type Token } from "./reading.js";
import { isRuledOut } from "./request.js";
import { passageSigns, personSigns, pointsIntoList, type Scene, type Signs, valueSigns, wordSigns } from "./signs.js";
import { unexplainedIn } from "./wording.js";

/** A tool as a reading of a message taken on its own. */
export interface Fit {
  tool: KnownTool;
  assignment: Assignment;
  unexplained: Token[];
}

/** One reading of a message. With no `fit`, `passage` or `person`, it stands for "none of these". */
export interface Candidate {
  signs: Signs;
  chance: number;
  fit?: Fit;
  passage?: FoundPassage;
  person?: true;
}

type Weights = Record<string, Record<string, number> | undefined>;

/** Filling arguments is the costly part, and a tool further down by its words hardly ever wins. */
const MOST_CONTENDERS = 5;
const PLAINLY = 0.8;

export function hasMeaning({ matches, passages }: Scene): boolean {
  return [...matches.values(), ...passages].some(({ meaning }) => meaning !== undefined);
}

/** The readings of a message, the likeliest first. */
export function weigh(scene: Scene, mostTools = MOST_CONTENDERS): Candidate[] {
  const { request, tools } = scene;
  const weights: Weights = hasMeaning(scene) ? learned.withMeaning : learned.wordsOnly;
  const contenders = tools
    .filter((tool) => !isRuledOut(request, tool) && !(tool === scene.focus && pointsIntoList(scene)))
    .map((tool) => ({ tool, signs: wordSigns(tool, scene) }))
    .map((one) => ({ ...one, score: scoreOf(one.signs, weights) }))
    .sort((a, b) => b.score - a.score)
    .filter(
      ({ tool }, at) => at < mostTools || (tool.isPlainLookup() && takesCodeIn(tool, request.reading.codes, true)),
    );
  const readings: Omit<Candidate, "chance">[] = [
    { signs: [] },
    { signs: personSigns(request), person: true },
    ...passagesInPlay(scene).map((passage) => ({ signs: passageSigns(passage, scene), passage })),
  ];
  for (const { tool, signs } of contenders) {
    const assignment = assign(tool, request.reading);
    if (takesAnothersCode(tool, assignment, scene)) continue;
    const unexplained = unexplainedIn(request, tool, assignment);
    const all = [...signs, ...valueSigns(tool, scene, assignment, unexplained)];
    readings.push({ signs: all, fit: { tool, assignment, unexplained } });
  }
  const chances = softmax(readings.map(({ signs }) => scoreOf(signs, weights)));
  return readings.map((one, at) => ({ ...one, chance: chances[at] as number })).sort((a, b) => b.chance - a.chance);
}

/** Likeness in meaning alone must not outweigh a tool's own code, or a message in the tool's very words. */
function passagesInPlay({ request, acts, tools, matches, passages }: Scene): FoundPassage[] {
  if (acts.own > PLAINLY && tools.some((tool) => takesCodeIn(tool, request.reading.codes, true))) return [];
  const isToolsWording =
    request.reading.tokens.length > 3 && tools.some(({ name }) => (matches.get(name)?.words ?? 0) > PLAINLY);
  return passages.filter(({ words }) => words > 0 || !isToolsWording);
}

function scoreOf(signs: Signs, weights: Weights): number {
  let score = 0;
  for (const [kind, values] of signs) {
    const own = weights[kind] ?? {};
    for (const name in values) score += Number(values[name]) * (own[name] ?? 0);
  }
  return score;
}

/** A code with one tool's prefix is given to no other. Digits alone belong to nobody, whatever pattern they match. */
function takesAnothersCode(tool: KnownTool, { values }: Assignment, { request, tools }: Scene): boolean {
  return [...values].some(([slot, offer]) => {
    const codes = request.reading.codes.filter((code) => code.kind !== "digits" && overlaps(offer, code));
    const owners =
      slot.kind === "identifier" && !offer.shaped ? tools.filter((one) => takesCodeIn(one, codes, true)) : [];
    return owners.length > 0 && !owners.some(({ name }) => tool.sharedSlot(slot, name));
  });
}
