import { read } from "./conversation.js";
import type { EngineInput } from "./proposal.js";
import type { Token } from "./reading.js";
import { ENQUIRY } from "./vocabulary.js";

const MOST_QUESTIONS = 3;
const JOINER = /^(?:and|also|plus|und|y|et|e|і|та|और)$/;
/** "Can I" opens a question of its own after "and", though it may be a request. */
const MAY = /^(?:can|could|do|does|will|kann|puedo|puis|posso) /;

/** The separate things that a message asks: "Where is ORD-1 and how long do refunds take?" has two. */
export function questionsIn(input: Pick<EngineInput, "text" | "now" | "timeZone" | "language">): string[] {
  const { tokens, text, cut } = read({ content: input.text }, input).reading;
  const opens = (token: Token, at: number): boolean => {
    const previous = tokens[at - 1];
    if (!previous || previous.sentence !== token.sentence) return true;
    const rest = tokens
      .slice(at, at + 3)
      .map(({ folded }) => folded)
      .join(" ");
    const isJoined = JOINER.test(previous.folded) || /[+&;]/.test(text.slice(previous.end, token.start));
    return isJoined && !JOINER.test(token.folded) && opensQuestion(rest);
  };
  const starts = tokens.filter(opens);
  if (cut || starts.length < 2) return [input.text];
  const parts = starts.flatMap(({ start }, at) => {
    const end = starts[at + 1]?.start ?? text.length;
    const words = tokens.filter((token) => token.start >= start && token.start < end && !JOINER.test(token.folded));
    const last = words.at(-1)?.end ?? end;
    return words[0] ? text.slice(words[0].start, last) + (text.slice(last, end).includes("?") ? "?" : "") : [];
  });
  const asking = parts.filter((content) => {
    const { reading, wants } = read({ content }, input);
    const { general, catalogue, own, do: acts } = reading.acts;
    return (
      (wants || opensQuestion(reading.plain)) && reading.tokens.length > 1 && general + catalogue + own + acts > 0.5
    );
  });
  return asking.length >= 2 && asking.length <= MOST_QUESTIONS ? asking : [input.text];
}

function opensQuestion(plain: string): boolean {
  return ENQUIRY.test(plain) || MAY.test(plain);
}
