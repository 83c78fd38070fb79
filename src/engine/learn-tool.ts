// Works out from a tool's wording what the engine needs to know of it.
import { shapeOf } from "../extract/shape.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import { languageOf } from "../search/stop-words.js";
import { stem, termsOf } from "../search/terms.js";
import { plainOf, spellOut, wordsOf } from "../search/words.js";
import type { ToolProfile } from "../tool/profile.js";
import { actionOfTerm, type KnownTool, type Source, type Toolset } from "./known-tool.js";
import { inOtherLanguages, ROLES, type Slot, slotsOf } from "./slot.js";
import { findSources } from "./sources.js";
import { ACTION_OF, type Action, PRICE } from "./vocabulary.js";

export function learn(profile: ToolProfile, toolset: Toolset): KnownTool {
  const { name, displayName, description, examples, parameters, effect, method, translations = {} } = profile;
  const language = languageOf(wordsOf(description));
  const read = (text: string): string[] => termsOf(text, language).filter((term) => !/^\d+$/.test(term));
  const actionOf = (term: string): Action | undefined => actionOfTerm(term, language);
  // Generated names carry their path's prefix, which no visitor says: `api_v2_invoices_list`.
  const named = read(spellOut(name.replace(/^(?:(?:api|rest|v\d+)_)+(?=[^_]+_)/, "")));
  const described = read(description);
  // The first action word of a name is its verb, and a later one a noun: `cancel_order`.
  const nameVerb = wordsOf(spellOut(name)).find(({ folded }) => ACTION_OF.has(folded) && folded !== "order")?.folded;
  const opening = described[0] ?? "";
  const stated = [nameVerb ? stem(nameVerb, language) : "", opening].filter(actionOf);
  const writes = effect === "write";
  // "Returns the balance" returns no goods, and "reports the status" files no report.
  const doing = stated
    .filter((term) => term !== "report")
    .map(actionOf)
    .filter((action) => action !== "return");
  const acts = writes || (method !== "GET" && doing.length > 0 && !doing.includes("look"));
  const verbs = new Set(acts ? [...stated, opening, ...(nameVerb ? [] : named.slice(0, 1))] : []);
  const slots = slotsOf(withKnownShapes(profile, toolset), parameters.required, language, translations);
  const actions = new Set<Action>(
    acts ? [...verbs].flatMap((term) => actionOf(term) ?? []).filter((action) => action !== "look") : ["look"],
  );
  // In "move it from Friday to Monday", a `starts_at` that has no end to go with it is Monday.
  if (actions.has("change") && !slots.some(({ roles }) => roles.includes(ROLES.end)))
    for (const slot of slots) slot.roles = slot.roles.filter((role) => role !== ROLES.start);
  const required = slots.filter((slot) => slot.required);
  const sources = new Map<Slot, Source[]>();
  let kind: KnownTool["kind"] | undefined;
  const kindOf = (): KnownTool["kind"] => {
    const takesWords = slots.some((slot) => slot.kind === "free") && required.every(isAboutTheRequest);
    if (acts) return takesWords && writes ? "ticket" : "write";
    if (tool.searches) return "search";
    const from = required.flatMap(tool.sourcesOf);
    if (from.some((source) => !source.tool.profile.tiedToVisitor)) return "detail";
    if (profile.verifiedOnly || /\b(?:customer|member|user|guest)(?:'s| has)/i.test(description)) return "own";
    return required.some((slot) => slot.kind === "identifier") ? "code" : "open";
  };
  const tool: KnownTool = {
    name,
    profile,
    get kind(): KnownTool["kind"] {
      kind ??= kindOf();
      return kind;
    },
    language,
    acts,
    writes,
    searches: slots.some(({ kind }) => kind === "query"),
    tellsPrices: !acts && PRICE.test(plainOf(`${spellOut(name)} ${description}`)),
    actions,
    verbs,
    subject: new Set(named.filter((term) => actionOf(term) !== "look" && !(verbs.has(term) && actionOf(term)))),
    terms: new Set([
      ...named,
      ...read(displayName),
      ...inOtherLanguages(translations, displayName).flatMap(read),
      ...described,
    ]),
    examples: examples.map((example) => new Set(read(example))),
    exampleTerms: new Set(examples.flatMap(read)),
    parameterTerms: new Set(
      Object.entries(parameters.properties).flatMap(([key, schema]) =>
        read(`${spellOut(key)} ${schema.description ?? ""}`),
      ),
    ),
    memberTerms: new Set(
      slots.flatMap(({ schema }) => (schema.enum ?? []).flatMap((member) => read(spellOut(String(member))))),
    ),
    slots,
    sourcesOf(slot): Source[] {
      if (!sources.has(slot)) {
        // Tools that name each other must not be followed for ever.
        sources.set(slot, []);
        sources.set(slot, findSources(tool, slot, toolset));
      }
      return sources.get(slot) as Source[];
    },
    sharedSlot: (slot, other) => toolset.named(other)?.slots.find((one) => takesTheSame(slot, one, other === name)),
    follows: (other) =>
      other === tool ||
      slots.some((slot) => tool.sharedSlot(slot, other.name) || tool.sourcesOf(slot).some((one) => one.tool === other)),
    isPlainLookup: () =>
      !acts &&
      [...tool.subject].every(
        (term) => /^(?:status|detail|info)$/.test(term) || slots.some(({ nouns }) => nouns.has(term)),
      ),
  };
  return tool;
}

/** A parameter that a `from` rule passes on to a lookup has the shape that the lookup states for it. */
function withKnownShapes({ parameters, valueSources = {} }: ToolProfile, toolset: Toolset): Record<string, JsonSchema> {
  const entries = Object.entries(parameters.properties).map(([name, schema]) => {
    const lookup = valueSources[name]?.find(({ by }) => by === "from")?.tool;
    const stated = lookup && toolset.named(lookup)?.slots.find((slot) => slot.name === name)?.schema;
    if (!stated || shapeOf(schema).pattern || shapeOf(schema).examples.length > 0) return [name, schema];
    return [name, { ...schema, pattern: stated.pattern, examples: shapeOf(stated).examples }];
  });
  return Object.fromEntries(entries);
}

/** A ticket needs only words, a category and a way to reply. */
function isAboutTheRequest({ kind }: Slot): boolean {
  return kind === "free" || kind === "enum" || kind === "email";
}

function takesTheSame(a: Slot, b: Slot, isSameTool: boolean): boolean {
  if (a.kind !== "identifier" || b.kind !== "identifier") return false;
  if (isSameTool) return a === b;
  const [first, second] = [a, b].map(({ nouns }) => [...nouns][0]);
  return a.name === b.name
    ? first === second && (first !== undefined || a.name !== "id")
    : first !== undefined && [...a.nouns].join() === [...b.nouns].join();
}
