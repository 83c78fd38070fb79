/** Paths are dotted, as the API's issues write them: `parameters.1.name`. */
export function valueAt(root: unknown, path: string): unknown {
  return path
    .split(".")
    .reduce((value, key) => (isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined), root);
}

/** A copy with the value at `path` replaced. `undefined` removes it. */
export function withValue<Root>(root: Root, path: string, value: unknown): Root {
  if (value === undefined && valueAt(root, path) === undefined) return root;
  const [key = "", ...rest] = path.split(".");
  const inner = rest.length > 0 ? withValue(valueAt(root, key), rest.join("."), value) : value;
  if (Array.isArray(root)) return root.toSpliced(Number(key), 1, ...(inner === undefined ? [] : [inner])) as Root;
  const copy: Record<string, unknown> = { ...(isContainer(root) ? root : {}), [key]: inner };
  if (inner === undefined) delete copy[key];
  return copy as Root;
}

export function isWithin(path: string, parent: string): boolean {
  return path === parent || path.startsWith(`${parent}.`);
}

export function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Equal as JSON, whatever the order of the keys. */
export function isSame(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (!isContainer(one) || !isContainer(other) || Array.isArray(one) !== Array.isArray(other)) return false;
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}
