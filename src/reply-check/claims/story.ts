import type { ToolEntry } from "../../protocol/history.js";
import { STILL_RUNNING } from "../../protocol/result.js";
import { spellOut } from "../../search/words.js";
import type { ReplyFacts } from "../facts.js";
import { type Grammar, grammarOf, languageIn, tokensOf } from "./grammar.js";
import type { Action } from "./language.js";
import { type Offer, type Request, requestIn } from "./requests.js";
import { actionsOf } from "./results.js";

/** `at` is a place in the history. */
type At<T> = T & { at: number };

export interface Write {
  /** What its tool does, by its name or else its description. */
  actions: Action[];
  /** Left out for a handoff. */
  entry?: ToolEntry;
  /** Its job has started and not ended. */
  isRunning?: boolean;
}

/** What was asked for, done and looked up in a conversation. */
export interface Story {
  language: string;
  /** The grammars that tools and results are read in. */
  grammars: Grammar[];
  requests: At<Request>[];
  /** The actions that were asked for, and that no later write has done. */
  open: Action[];
  writes: At<Write>[];
  reads: ToolEntry[];
  /** What the owner and the team have written. */
  texts: readonly string[];
  teamTexts: string[];
}

/** A request that is older than this many messages of the visitor's is no longer waited for. */
const RECENT_MESSAGES = 6;

export function readStory({ history, tools, texts, language: given }: ReplyFacts): Story {
  const grammars = [...new Set([grammarOf("en"), grammarOf(languageIn([], given))])];
  const story: Story = {
    language: given,
    grammars,
    requests: [],
    open: [],
    writes: [],
    reads: [],
    texts,
    teamTexts: [],
  };
  const recent = history.filter(({ role }) => role === "user").slice(-RECENT_MESSAGES);
  let offer: Offer | undefined;
  let hasWritten = false;
  for (const [at, entry] of history.entries()) {
    if (entry.role === "assistant") offer = { text: entry.content, isReport: hasWritten };
    else if (entry.role === "member") story.teamTexts.push(entry.content);
    else if (entry.role === "handoff") story.writes.push({ at, actions: ["send"] });
    else if (entry.role === "user") {
      hasWritten = false;
      if (!recent.includes(entry)) continue;
      const request = requestIn(entry, offer, story.language);
      story.language = request.language;
      story.requests.push({ ...request, at });
      story.open.push(...request.actions);
    } else if (entry.role === "tool") {
      const name = entry.call?.tool ?? "";
      const tool = tools.get(name);
      if (tool ? tool.effect === "read" : entry.key === undefined) {
        if (!entry.code) story.reads.push(entry);
        continue;
      }
      const actions = actionsOfTool([spellOut(name), tool?.displayName, tool?.description], grammars);
      const isRunning = entry.content.includes(STILL_RUNNING);
      if (!entry.code) story.writes.push({ at, actions, entry, isRunning });
      if (entry.code || isRunning) {
        story.requests.push({ at, actions, text: JSON.stringify(entry.call?.arguments ?? {}), language: given });
        story.open.push(...actions);
      } else {
        hasWritten = true;
        story.open = story.open.filter((asked) => !actions.some((done) => done === asked || brings(done, asked)));
      }
    }
  }
  return story;
}

/** What else an action may truly be said to have done: a cancellation refunds, and a booking charges. */
const BRINGS: Partial<Record<Action, Action[]>> = {
  cancel: ["remove", "refund", "lock"],
  remove: ["cancel", "change", "refund"],
  change: ["book", "add", "remove", "lock", "return", "pay", "refund"],
  book: ["add", "pay"],
  add: ["book", "change", "pay"],
  refund: ["pay", "add"],
  pay: ["add"],
  return: ["refund", "pay", "add", "book", "change"],
  send: ["add", "refund"],
  lock: ["change", "cancel"],
};

export function brings(done: Action, said: Action): boolean {
  return isVague(done) || isVague(said) || said === "send" || (BRINGS[done]?.includes(said) ?? false);
}

export function isVague(action: Action): boolean {
  return action === "any" || action === "start" || action === "other";
}

function actionsOfTool(names: (string | undefined)[], grammars: Grammar[]): Action[] {
  for (const name of names) {
    const actions = actionsOf(tokensOf(name?.slice(0, 200) ?? ""), grammars).filter((action) => !isVague(action));
    if (actions.length > 0) return actions;
  }
  return ["other"];
}
