import { withValue } from "../../../form/paths.js";
import { type Draft, type Parameter, rowsOf } from "../draft.js";

/** The `{slots}` in a URL's path. A `{{placeholder}}` is none, even while it is half typed. */
export function slotsIn(url = ""): string[] {
  const [path = ""] = url.split("?");
  return [...new Set(Array.from(path.matchAll(/(?<!\{)\{([\w.$[\]-]+)\}/g), ([, name = ""]) => name))];
}

/** A new slot adds its row, and a renamed one renames it. A row goes with its slot only if nobody has filled it in. */
export function withUrl(draft: Draft, url: string): Draft {
  const { parameters = [] } = draft;
  const [before, now] = [slotsIn(draft.url), slotsIn(url)];
  const names = rowsOf(draft).map(({ name }) => name);
  const added = now.filter((slot) => !before.includes(slot) && !names.includes(slot));
  const removed = before.filter((slot) => !now.includes(slot) && names.includes(slot));
  if (added.length + removed.length === 0) return { ...draft, url };
  if (!Array.isArray(parameters)) {
    const properties = {
      ...Object.fromEntries(added.map((name) => [name, { type: "string" }])),
      ...parameters.properties,
    };
    return withValue({ ...draft, url }, "parameters.properties", properties);
  }

  const [from, to] = [removed[0], added[0]];
  if (from && to && added.length === 1 && removed.length === 1) {
    return { ...draft, url, parameters: parameters.map((row) => (row.name === from ? { ...row, name: to } : row)) };
  }
  const untouched = ({ name, required: _, ...rest }: Parameter): boolean =>
    removed.includes(name) && Object.keys(rest).length === 0;
  const rows = [...parameters.filter((row) => !untouched(row)), ...added.map((name) => ({ name, required: true }))];
  return withValue({ ...draft, url }, "parameters", rows.length > 0 ? rows : undefined);
}
