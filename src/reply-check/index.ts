import { ClaimCheck, claimInLabels } from "./claims/check.js";
import type { ReplyFacts, ReplyFault } from "./facts.js";
import { MentionCheck } from "./mentions/check.js";

export { takesBack } from "./claims/requests.js";
export type { ReplyFacts, ReplyFault } from "./facts.js";

/** Checks one reply as it streams. With no fault, what `write` and `end` give, joined, is exactly what was written. */
export interface ReplyCheck {
  /** Takes the next piece, and gives the text that may be shown now. After a fault it gives nothing more. */
  write(piece: string): string;
  /** Gives the rest. */
  end(): string;
  readonly fault?: ReplyFault;
}

/** Cuts after each space, so that a word comes with the one that ends it. */
const AFTER_SPACE = /(?<=[^\S\ufeff]|[。！？])/;
const ENDS_WORD = /[^\S\ufeff]|[。！？]/;
/** Too little to be a value or a claim, and enough to show that the reply has begun. */
const FIRST_LETTERS = /^[¡¿*]{0,2}\p{Lu}\p{Ll}{0,2}|^[\u0900-\u0963]{1,2}/u;

export function createReplyCheck(facts: ReplyFacts): ReplyCheck {
  const mentions = new MentionCheck(facts);
  const claims = new ClaimCheck(facts);
  let fault: ReplyFault | undefined;
  /** The word that is still arriving. */
  let word = "";
  /** Text that has arrived and was not given yet. */
  let held = "";
  let isFirstWord = true;

  function giveFirstLetters(): string {
    const letters = word.slice(0, 3).match(FIRST_LETTERS)?.[0] ?? "";
    const count = letters.length - (word.length - held.length);
    if (count <= 0) return "";
    const given = held.slice(0, count);
    held = held.slice(count);
    return given;
  }

  function endWord(isLast: boolean): string {
    fault = mentions.add(word, isLast) ?? claims.add(word, isLast);
    isFirstWord = false;
    word = "";
    if (fault || mentions.isHolding || claims.isHolding) return "";
    const given = held;
    held = "";
    return given;
  }

  return {
    write(piece: string): string {
      let given = "";
      for (const part of piece.split(AFTER_SPACE)) {
        if (fault) break;
        const isOpening = isFirstWord && word.length < 3;
        word += part;
        held += part;
        if (isOpening) given += giveFirstLetters();
        if (ENDS_WORD.test(part.slice(-1))) given += endWord(false);
      }
      return given;
    },
    end: () => (fault ? "" : endWord(true)),
    get fault(): ReplyFault | undefined {
      return fault;
    },
  };
}

/** Checks the labels of the choices that follow a reply. */
export function faultInLabels(facts: ReplyFacts, reply: string, labels: string[]): ReplyFault | undefined {
  if (labels.length === 0) return undefined;
  const mentions = new MentionCheck(facts);
  // The reply's last words may say that a bare number is an order's.
  for (const word of `${[reply, ...labels].join("\n")}\n`.split(AFTER_SPACE)) {
    const fault = mentions.add(word, false);
    if (fault) return fault;
  }
  return claimInLabels(facts, labels);
}
