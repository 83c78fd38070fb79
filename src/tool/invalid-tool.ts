export interface Issue {
  /** Dotted, such as `tools.0.parameters.1.name`. */
  path: string;
  /** The cause and the fix. */
  message: string;
}

export class InvalidToolError extends Error {
  readonly code = "invalid_tool";
  readonly issues: Issue[];

  constructor(issues: Issue[]) {
    super(["A tool definition was refused:", ...issues.map(({ path, message }) => `${path}: ${message}`)].join("\n  "));
    this.issues = issues;
  }
}

export function under(prefix: string, issues: Issue[]): Issue[] {
  return issues.map(({ path, message }) => ({ path: path ? `${prefix}.${path}` : prefix, message }));
}
