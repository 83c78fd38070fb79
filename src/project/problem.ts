export interface Place {
  file: string;
  line?: number;
  column?: number;
}

export interface Problem extends Place {
  message: string;
}

/** In the form that editors and terminals turn into a link: `file:line:column: message`. */
export function describeProblem({ file, line, column, message }: Problem): string {
  return `${[file, line, column].filter(Boolean).join(":")}: ${message}`;
}

export function byPlace(a: Place, b: Place): number {
  return a.file.localeCompare(b.file, "en") || (a.line ?? 0) - (b.line ?? 0);
}

/** A project folder cannot be used as it is. Holds every problem that was found. */
export class ProjectError extends Error {
  readonly code = "invalid_project";
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    const sorted = problems.toSorted(byPlace);
    super(sorted.map(describeProblem).join("\n"));
    this.problems = sorted;
  }
}
