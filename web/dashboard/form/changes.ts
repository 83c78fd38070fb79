import { isSame } from "./paths.js";

/** The fields that were edited. Sending only these leaves a colleague's change to another field as it is. */
export function changes<Values extends object>(base: Values, values: Values): Partial<Values> {
  const edited = Object.entries(values).filter(([key, value]) => !isSame(base[key as keyof Values], value));
  return Object.fromEntries(edited) as Partial<Values>;
}
