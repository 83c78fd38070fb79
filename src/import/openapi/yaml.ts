import { CORE_SCHEMA, floatCoreTag, intCoreTag, load, mergeTag, NOT_RESOLVED, YAMLException } from "js-yaml";
import { ImportError } from "../import-error.js";

/** `01234` and `2.10` stay text, so that an enum of such strings keeps its spelling. */
const spelledNumbers = [intCoreTag, floatCoreTag].map((tag) => ({
  ...tag,
  resolve: (...args: Parameters<typeof tag.resolve>) => {
    const value = tag.resolve(...args);
    return args[1] || String(value) === args[0] ? value : NOT_RESOLVED;
  },
}));

const schema = CORE_SCHEMA.withTags(mergeTag, ...spelledNumbers);

/** Aliases are shared, not copied, so they cost nothing here; reading operations has its own budget. */
export function readYaml(text: string): unknown {
  try {
    return load(text, { schema, json: true, maxDepth: 200, maxTotalMergeKeys: 500_000 });
  } catch (error) {
    const { reason, mark } = error instanceof YAMLException ? error : { reason: "it cannot be read", mark: undefined };
    throw new ImportError(`The YAML is not valid: ${reason}`, text.slice(0, mark?.position ?? 0));
  }
}
