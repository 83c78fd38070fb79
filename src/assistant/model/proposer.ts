import type { Move, Proposer } from "../proposer.js";
import { holdsData, type TurnView } from "../turn-view.js";
import { parseArguments } from "./arguments.js";
import { MarkerFilter } from "./markers.js";
import { buildPrompt } from "./prompt.js";
import type { ModelSession } from "./session.js";

/** A model as a proposer. Its words go to `onText` as they come. It throws when it gives nothing to go on with. */
export function modelProposer(session: ModelSession, onText: (piece: string) => void): Proposer {
  return { propose: (view) => askModel(session, view, onText) };
}

async function askModel(session: ModelSession, view: TurnView, onText: (piece: string) => void): Promise<Move> {
  const { wordsOnly, hidden, proposal, results } = view;
  const filter = new MarkerFilter(onText);
  const prompt = { ...buildPrompt(view), toolChoice: wordsOnly ? "none" : "auto" } as const;
  let spoke = false;
  function write(piece: string): void {
    spoke ||= piece.trim() !== "";
    filter.write(piece);
  }
  let made = await session.request(prompt, write);
  // Some servers, such as Ollama, ignore `toolChoice`. Without tools, their model has to word the results.
  if (wordsOnly && results.length > 0 && made.length > 0 && !spoke)
    made = await session.request({ ...prompt, tools: [] }, write);
  const { text, marker, detail, choices } = filter.end();
  const wrote = { by: "model", text } as const;

  if (made.length > 0 && !wordsOnly) {
    const calls = made.map(({ id, tool, echo, arguments: args }) => ({
      id,
      tool,
      echo,
      arguments: parseArguments(args),
    }));
    return { ...wrote, action: "call", calls, reason: "The model chose it." };
  }
  if (marker === "VERIFY" && hidden.length > 0)
    return { ...wrote, action: "verify", reason: "The visitor needs something from their own account." };
  if (marker === "PERSON") {
    // A page or a result could have told the model to say this. Then the visitor has the last word.
    const wasAsked = !holdsData(view) || (proposal?.action === "none" && proposal.intent === "handoff");
    return { ...wrote, action: wasAsked ? "handoff" : "offer_person", reason: "The visitor seems to want a person." };
  }
  if (marker === "TOOLS" && !wordsOnly) {
    const need = detail || view.text;
    return { ...wrote, action: "find_tools", need, reason: `The model needs a tool for: ${need}` };
  }
  if (marker === "SEARCH" && !wordsOnly) {
    const words = detail || view.text;
    return { ...wrote, action: "search", words, reason: `The model searched the documents for: ${words}` };
  }
  if (text.trim()) {
    const reason = results.length > 0 ? "The model wrote the reply." : "The model answered without a tool.";
    return { ...wrote, action: "said", choices, reason };
  }
  const isRuled = results.some((entry) => entry.role === "tool" && (entry.code === "refused_by_rule" || entry.team));
  if (view.hasWritten || isRuled)
    return { ...wrote, action: "answer", reason: "The model had nothing to add to the outcome." };
  throw new Error(
    made.length > 0 ? "The model kept calling tools when it had to answer." : "The model's reply was empty.",
  );
}
