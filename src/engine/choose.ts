// Turns the chances of a message's readings into a decision: act on one, or offer several.
import type { KnownTool } from "./known-tool.js";
import { positionIn } from "./pick-choice.js";
import type { Option, PassageName } from "./proposal.js";
import { type Request, verbsFor } from "./request.js";
import { coversQuestion, type Scene } from "./signs.js";
import { OWN, SAME_AS_BEFORE } from "./vocabulary.js";
import type { Candidate, Fit } from "./weigh.js";
import { asksForSeveral, wordingOf } from "./wording.js";

/** The least chance to act on. `againstSigns` is needed where a usual sign is missing. A wrong reply costs more than a question, and a wrong request for approval costs most. */
export const SURE = { read: 0.65, write: 0.8, againstSigns: 0.95, passage: 0.65, person: 0.6 };
/** Below this, an option is not worth the visitor's reading. */
const LEAST_CHANCE = 0.03;
const LEAST_MEANING = 0.1;

/** The reading to act on, with its chance. Nothing when the engine is not sure. */
export function sureOf(candidates: Candidate[], scene: Scene): Candidate | undefined {
  const { request, acts } = scene;
  const [best] = candidates.filter(({ signs }) => signs.length > 0);
  if (!best) return undefined;
  const { fit, passage } = best;
  const isAlike = (other: Candidate): boolean => comesToTheSame(best, other) || isUnasked(other, best, request);
  const chance = candidates.reduce((sum, other) => sum + (isAlike(other) ? other.chance : 0), 0);
  let isSure = chance >= SURE.person;
  // No passage tells of the visitor's own record, or does what they ask.
  if (passage) isSure = chance >= SURE.passage && acts.own + acts.do < 0.6 && coversQuestion(passage, request);
  if (fit) isSure = fit.tool.writes ? isSureWrite(fit, chance, scene) : isSureRead(fit, chance, scene);
  return isSure ? { ...betterOfPair(best, candidates, request), chance } : undefined;
}

/** Nothing is changed on a hint, and nothing is cancelled or deleted without a verb for it. */
function isSureWrite({ tool }: Fit, chance: number, { request }: Scene): boolean {
  const { own, alike } = verbsFor(request, tool);
  if (own || alike || tool.kind === "ticket") return chance >= SURE.write;
  return chance >= SURE.againstSigns && !tool.actions.has("end");
}

function isSureRead({ tool, assignment, unexplained }: Fit, chance: number, { request, acts }: Scene): boolean {
  // Thanks for a delivery is no request to track it.
  if (acts.thanks + acts.goodbye > 0.5 && !request.wants) return false;
  const { subject, shared } = wordingOf(tool, request.reading);
  const isVerbatim = subject === 1 && shared > 2 && unexplained.length === 0 && acts.general < 0.5;
  if (chance < SURE.read && !isVerbatim) return false;
  if (tool.acts || tool.searches) return true;
  // A request to change something is no lookup.
  if (acts.do > 0.5 && !request.enquires && verbsFor(request, tool).foreign) return false;
  if (tool.kind === "detail" || assignment.values.size > 0) return true;
  // With no value to go by, the words alone must show that it is the right tool.
  const { plain } = request.reading;
  const isNamed = subject > 0;
  if (
    tool.kind === "own" &&
    !isNamed &&
    !OWN.test(plain) &&
    !SAME_AS_BEFORE.test(plain) &&
    !positionIn(request.reading)
  )
    return false;
  const strays = unexplained.length > (acts.own < SURE.read ? 1 : 2);
  return !strays || (isNamed && chance >= SURE.againstSigns);
}

/** Of a listing and a lookup that draws on it, the one that the words ask for. */
function betterOfPair(best: Candidate, candidates: Candidate[], request: Request): Candidate {
  const { fit, chance } = best;
  if (fit?.tool.kind === "detail") {
    // Where the two are close, the search's own card comes first.
    const search = candidates.find((other) => other.fit?.tool.kind === "search" && comesToTheSame(best, other));
    return search && chance < 2 * search.chance && !saysOwnWord(fit.tool, search.fit?.tool, request) ? search : best;
  }
  // "Where is my order?" is about one order, and "my orders" about the list.
  const lookup = candidates.find((other) => fit && other.fit?.tool.isPlainLookup() && startsWith(other.fit, fit.tool));
  return fit?.tool.kind === "own" && lookup?.fit && namesOne(lookup.fit, request) ? lookup : best;
}

function namesOne({ tool, assignment }: Fit, { reading }: Request): boolean {
  return wordingOf(tool, reading).subject > 0 && !asksForSeveral(tool, reading, assignment) && OWN.test(reading.plain);
}

/** Whether a message has a word of one tool that another lacks. */
function saysOwnWord(tool: KnownTool, other: KnownTool | undefined, { reading }: Request): boolean {
  return [...wordingOf(tool, reading).said].some((term) => tool.terms.has(term) && !other?.terms.has(term));
}

/** Two parts of one section do, and so do a listing and a lookup that would first have to read it. */
function comesToTheSame(a: Candidate, b: Candidate): boolean {
  if (a.passage && b.passage) return a.passage.title === b.passage.title && a.passage.heading === b.passage.heading;
  return a === b || (!!a.fit && !!b.fit && (startsWith(a.fit, b.fit.tool) || startsWith(b.fit, a.fit.tool)));
}

/** "Where is ORD-1?" is for the order's lookup. Another lookup of that order is no rival unless it is named. */
function isUnasked({ fit }: Candidate, { fit: best }: Candidate, request: Request): boolean {
  if (!fit || !best?.tool.isPlainLookup() || fit.tool.acts || best.assignment.values.size === 0) return false;
  return fit.tool.follows(best.tool) && !saysOwnWord(fit.tool, best.tool, request);
}

function startsWith({ tool, assignment }: Fit, listing: KnownTool): boolean {
  const lacking = tool.slots.filter((slot) => slot.required && !assignment.values.has(slot));
  return !tool.writes && lacking.some((slot) => tool.sourcesOf(slot).some((source) => source.tool === listing));
}

export function optionsOf(candidates: Candidate[], scene: Scene): Option[] {
  return candidates.flatMap(({ fit, passage, chance }): Option | [] => {
    const hasItsCode = fit?.tool.isPlainLookup() && [...fit.assignment.values.values()].some(({ shaped }) => shaped);
    if (!hasItsCode && chance < LEAST_CHANCE * (fit?.tool.kind === "write" ? 2 : 1)) return [];
    if (fit && !hasGrounds(fit, scene)) return [];
    return fit ? { tool: fit.tool.name, chance } : passage ? { passage: nameOf(passage), chance } : [];
  });
}

/** A tool that has nothing in common with a message is not offered, unless their languages differ and it cannot be told. */
function hasGrounds({ tool, assignment }: Fit, { request: { reading }, matches, focus }: Scene): boolean {
  const { words = 0, meaning = 0 } = matches.get(tool.name) ?? {};
  const isPersonal = tool.kind === "own" && reading.acts.own > 0.5;
  const inCommon = words > 0 || meaning > LEAST_MEANING || assignment.values.size > 0 || (focus && tool.follows(focus));
  return inCommon || isPersonal || tool.kind === "detail" || reading.language !== tool.language;
}

export function nameOf({ title, heading }: PassageName): PassageName {
  return { title, ...(heading && { heading }) };
}
