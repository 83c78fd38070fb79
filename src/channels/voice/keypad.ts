const PAUSE_MS = 3000;
/** A choice's key is usually alone, but a longer number may begin with the same digit. */
const CHOICE_PAUSE_MS = 1500;
const CODE_DIGITS = 6;
const MOST_DIGITS = 40;

/** Gathers keys into a number. `#` or a pause ends it, and `*` starts it again. */
export class Keypad {
  readonly #onPause: () => void;
  #digits = "";
  #timer?: NodeJS.Timeout;

  constructor(onPause: () => void) {
    this.#onPause = onPause;
  }

  get isEmpty(): boolean {
    return this.#digits === "";
  }

  /**
   * Gives the number once it is whole. A code is whole only at its length: a part of one must not become a message.
   * A lone key still picks a choice.
   */
  press(key: string, isCode: boolean, hasChoices = false): string | undefined {
    clearTimeout(this.#timer);
    const mayEnd = (digits: string): boolean => !isCode || (hasChoices && digits.length === 1);
    if (key === "*" || key === "#") {
      const digits = this.take();
      return key === "#" && mayEnd(digits) ? digits : undefined;
    }
    this.#digits += key;
    if (this.#digits.length >= (isCode ? CODE_DIGITS : MOST_DIGITS)) return this.take();
    const pauseMs = hasChoices && !isCode && this.#digits.length === 1 ? CHOICE_PAUSE_MS : PAUSE_MS;
    if (mayEnd(this.#digits)) this.#timer = setTimeout(this.#onPause, pauseMs);
    return undefined;
  }

  take(): string {
    clearTimeout(this.#timer);
    const digits = this.#digits;
    this.#digits = "";
    return digits;
  }
}
