import { dependenciesOf, type ToolsByName } from "./tool.js";

/** The tools that these read before their request, through lookups and `from`, however deep. */
export function readFirstBy(names: string[], tools: ToolsByName): string[] {
  const sourcesOf = (name: string): string[] => {
    const tool = tools.get(name);
    return tool ? dependenciesOf(tool).map((source) => source.name) : [];
  };
  const found = new Set(names.flatMap(sourcesOf));
  for (const name of found) for (const source of sourcesOf(name)) found.add(source);
  return [...found];
}
