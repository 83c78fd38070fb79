import { useSearchParams } from "wouter";

/** Filters that live in the address, so that they outlast a reload and can be sent to a colleague. A blank one is not set. */
export function useUrlFilters<Name extends string>(
  names: readonly Name[],
): [Record<Name, string>, (changes: Partial<Record<Name, string>>) => void] {
  const [params, setParams] = useSearchParams();
  const filters = Object.fromEntries(names.map((name) => [name, params.get(name) ?? ""])) as Record<Name, string>;

  function change(changes: Partial<Record<Name, string>>): void {
    const all = Object.entries<string>({ ...Object.fromEntries(params), ...changes });
    setParams(
      all.filter(([, value]) => value),
      { replace: true },
    );
  }
  return [filters, change];
}
