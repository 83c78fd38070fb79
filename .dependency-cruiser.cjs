/** Each folder of src/, and the folders that it may import. */
const LAYERS = {
  protocol: [],
  extract: ["protocol", "tool"],
  tool: ["protocol", "extract"],
  egress: [],
  verify: ["protocol"],
  call: ["protocol", "extract", "tool", "egress"],
  models: ["protocol", "tool", "egress"],
  search: ["protocol", "extract", "egress", "models"],
  assistant: ["protocol", "extract", "tool", "call", "egress", "models", "search"],
  import: ["protocol", "extract", "tool", "call", "egress"],
  "ai-sdk": ["protocol", "tool", "call", "models", "assistant"],
  lint: ["tool", "search"],
  mcp: ["protocol", "tool", "call"],
  project: ["lint", "protocol", "extract", "tool", "call", "egress", "models", "search", "assistant"],
  sync: ["protocol", "tool", "import", "project", "workspace"],
  demo: ["protocol", "verify"],
  store: ["protocol"],
  workspace: [
    "lint",
    "protocol",
    "extract",
    "tool",
    "call",
    "egress",
    "models",
    "search",
    "assistant",
    "import",
    "store",
  ],
};

module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    ...Object.entries(LAYERS).map(([layer, allowed]) => ({
      name: `${layer}-flows-one-way`,
      severity: "error",
      // The API's schemas describe tools, so they stand above the rest of protocol/.
      from: { path: `^src/${layer}/`, pathNot: "^src/protocol/api/" },
      to: { path: "^src/[^/]+/", pathNot: `^src/(${[layer, ...allowed].join("|")})/` },
    })),
    { name: "nothing-imports-the-cli", severity: "error", from: { pathNot: "^src/cli/" }, to: { path: "^src/cli/" } },
    {
      name: "web-knows-only-the-protocol",
      severity: "error",
      from: { path: "^web/" },
      to: { path: "^src/(?!protocol/)" },
    },
    {
      name: "browser-safe",
      comment: "These run in browsers and on edge runtimes.",
      severity: "error",
      from: { path: "^src/(protocol|verify)/" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "only-egress-dials",
      comment: "The embedding model's hub is the operator's choice, never a workspace's.",
      severity: "error",
      from: { path: "^src/", pathNot: ["^src/egress/", "^src/models/embeddings/local/download"] },
      to: { path: "node_modules/undici/" },
    },
    {
      name: "no-development-dependencies",
      severity: "error",
      from: { path: "^src/" },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg", "npm-unknown"], dependencyTypesNot: ["type-only", "npm-peer"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
