import { useAll } from "./queries.js";

/** The names of a workspace's agents, screens or events, as options. */
export function useNames(path: string): Record<string, string> {
  const { data = [] } = useAll<{ name: string }>(path);
  return Object.fromEntries(data.map(({ name }) => [name, name]));
}
