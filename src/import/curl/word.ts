/** One argument of a command, after the shell's quoting. `start` is its offset in the pasted text. */
export interface Word {
  text: string;
  start: number;
}

export interface ShellCommand {
  words: Word[];
  /** What a here-document or here-string gives it to read. */
  stdin?: string;
}
