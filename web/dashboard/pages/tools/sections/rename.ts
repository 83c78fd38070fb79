import { isContainer, isSame, withValue } from "../../../form/paths.js";
import { isUnparsed } from "../../../form/unparsed.js";
import { withParametersRenamed } from "../../../rules/rename.js";
import { type Draft, type Parameter, rowsOf } from "../draft.js";
import { pathsIn, withExpressions } from "../rules/expressions.js";
import { SLOT, slotPlaces, slotsIn } from "../slots.js";
import { withTranslationsCarried } from "../translations.js";

/** New names, by the old ones. */
type Renames = Map<string, string>;

/** A draft after one keystroke. It is `settled` when no row is waiting for its name. */
export interface Edit {
  draft: Draft;
  settled: boolean;
}

const ARGUMENT = /(\{\{\s*args\.)([^{}|]*?)(?=\s*(?:\||\}\}))/g;

/**
 * Applies each keystroke to the last settled draft. So a name can be empty, or another parameter's, on its way to the
 * new one. A change to any other field starts afresh.
 */
export function createRenamer(): (now: Draft, edit: (start: Draft) => Edit) => Draft {
  let pending: { start: Draft; last: Draft } | undefined;
  return (now, edit) => {
    const start = pending && isSame(pending.last, now) ? pending.start : now;
    const { draft, settled } = edit(start);
    pending = settled ? undefined : { start, last: draft };
    return draft;
  };
}

/**
 * A new slot adds a row, and a renamed one keeps its row. A filled-in row whose slot is gone is marked as sent in the
 * path: the next new slot takes it, and until then a save is refused.
 */
export function withUrl(start: Draft, url: string): Edit {
  if (isUnparsed(start.parameters)) return { draft: { ...start, url }, settled: false };
  const [before, now] = [slotPlaces(start.url), slotPlaces(url)];
  const taken = namesIn(start);
  const appeared = [...now.keys()].filter((slot) => !before.has(slot));
  const free = new Set(appeared.filter((slot) => !taken.includes(slot)));
  const isInPath = (row: Parameter): boolean => before.has(row.name) || locationOf(row) === "path";
  const waiting = new Set(rowsOf(start).filter((row) => isInPath(row) && !now.has(row.name)));

  const renames: Renames = new Map();
  function carry(row: Parameter, slot: string | undefined): void {
    if (slot === undefined) return;
    renames.set(row.name, slot);
    free.delete(slot);
    waiting.delete(row);
  }
  for (const row of waiting)
    carry(
      row,
      [...free].find((slot) => now.get(slot) === before.get(row.name)),
    );
  const settled = waiting.size === 0 && !appeared.some((slot) => taken.includes(slot));
  if (waiting.size === free.size) for (const row of waiting) carry(row, [...free][0]);

  let draft = renamed({ ...start, url }, renames);
  for (const row of waiting) draft = withoutSlot(draft, row);
  for (const name of free) draft = withSlot(draft, name);
  return { draft, settled };
}

/** Renames a row, and with it its slot and every other use. A name that cannot be used yet changes the row alone. */
export function withRowName(start: Draft, index: number, name: string): Edit {
  const from = rowsOf(start)[index]?.name ?? "";
  const others = rowsOf(start).flatMap((row, at) => (at === index ? [] : row.name));
  const url = start.url?.replace(SLOT, (slot, own) => (own === from ? `{${name}}` : slot));
  const fitsUrl = slotsIn(url).length === slotsIn(start.url).length;
  const follows = from && name && fitsUrl && !others.includes(from) && !namesIn(start).includes(name);
  const draft = follows
    ? renamed({ ...start, url }, new Map([[from, name]]))
    : withValue(start, `parameters.${index}.name`, name);
  return { draft, settled: false };
}

function namesIn(draft: Draft): (string | undefined)[] {
  return [...rowsOf(draft).map(({ name }) => name), draft.language_param];
}

function locationOf(row: Parameter & { "x-in"?: string }): string | undefined {
  return row.location ?? row["x-in"];
}

/** The parameters under their new names, wherever the tool names them outside its URL. */
function renamed(draft: Draft, renames: Renames): Draft {
  if (renames.size === 0) return draft;
  const nameOf = (name: string): string => renames.get(name) ?? name;
  const inTexts = (value: unknown): unknown => {
    if (typeof value === "string") return value.replace(ARGUMENT, (_, opening, name) => opening + nameOf(name));
    if (Array.isArray(value)) return value.map(inTexts);
    if (!isContainer(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, inTexts(inner)]));
  };
  const start = withExpressions(draft, (expression) => withParametersRenamed(expression, renames));
  const { parameters = [], language_param, body_template, confirm_text, translations } = start;
  const changes = {
    translations: inTexts(translations),
    language_param: language_param && nameOf(language_param),
    body_template: inTexts(body_template),
    confirm_text: inTexts(confirm_text),
    ...(Array.isArray(parameters)
      ? { parameters: parameters.map((row) => (renames.has(row?.name) ? { ...row, name: nameOf(row.name) } : row)) }
      : {
          "parameters.properties": Object.fromEntries(
            Object.entries(parameters.properties ?? {}).map(([name, property]) => [nameOf(name), property]),
          ),
          "parameters.required": Array.isArray(parameters.required) ? parameters.required.map(nameOf) : undefined,
        }),
  };
  const changed = Object.entries(changes).reduce((all, [path, value]) => withValue(all, path, value), start);
  return withTranslationsCarried(draft, changed);
}

function withSlot(draft: Draft, name: string): Draft {
  const { parameters = [] } = draft;
  if (Array.isArray(parameters)) return { ...draft, parameters: [...parameters, { name, required: true }] };
  return withValue(draft, "parameters.properties", { ...parameters.properties, [name]: { type: "string" } });
}

/** A row goes with its slot only if nobody has filled it in, and nothing uses it. */
function withoutSlot(draft: Draft, { name, required: _, ...rest }: Parameter): Draft {
  const { parameters = [], body_template, confirm_text } = draft;
  if (!Array.isArray(parameters)) {
    const { properties } = parameters;
    return withValue(draft, "parameters.properties", {
      ...properties,
      [name]: { ...properties?.[name], "x-in": "path" },
    });
  }
  const uses = JSON.stringify([body_template, confirm_text]).matchAll(ARGUMENT);
  const isRead = pathsIn(draft).some(({ path }) => path?.[0]?.key === "args" && path[1]?.key === name);
  const stays = Object.keys(rest).length > 0 || isRead || [...uses].some((use) => use[2] === name);
  const rows = parameters.flatMap((row) =>
    row?.name !== name ? [row] : stays ? [{ ...row, location: "path" as const }] : [],
  );
  return withTranslationsCarried(draft, withValue(draft, "parameters", rows.length > 0 ? rows : undefined));
}
