import type { ToolEntry } from "../../protocol/history.js";
import { STILL_RUNNING } from "../../protocol/result.js";
import { spellOut } from "../../search/words.js";
import type { ToolProfile } from "../../tool/profile.js";
import type { ReplyFacts } from "../facts.js";
import { type Action, brings, isVague } from "./actions.js";
import { type Grammar, grammarOf, languageIn, tokensOf } from "./grammar.js";
import { type Offer, type Request, requestIn } from "./requests.js";
import { actionsOf } from "./results.js";

export interface Write {
  /** What its tool does, by its name or else its description. */
  actions: Action[];
  /** Left out for a handoff. */
  entry?: ToolEntry;
  /** Its job has started and not ended. */
  isRunning?: boolean;
  /** Its place in the history. */
  at: number;
}

/** What was asked for, done and looked up in a conversation. */
export interface Story {
  language: string;
  /** The grammars that tools and results are read in. */
  grammars: Grammar[];
  /** The visitor's last messages and the writes that failed, each with the actions that no later write has done. */
  requests: (Request & { at: number })[];
  /** All those actions. */
  open: Action[];
  /** One of them is known to be a change. */
  isChangeAsked: boolean;
  writes: Write[];
  reads: ToolEntry[];
  /** The place in the history of the visitor's last message. */
  turnAt: number;
  tools: ReplyFacts["tools"];
  /** What the owner has written. */
  texts: readonly string[];
  /** What team members have written. */
  teamTexts: string[];
}

/** A request that is older than this many messages of the visitor's is not waited for. */
const RECENT_MESSAGES = 8;

export function readStory({ history, tools, texts, language: given }: ReplyFacts): Story {
  const grammars = [...new Set([grammarOf("en"), grammarOf(languageIn([], given))])];
  const recent = history.filter(({ role }) => role === "user").slice(-RECENT_MESSAGES);
  const [requests, writes, reads, teamTexts]: [Story["requests"], Write[], ToolEntry[], string[]] = [[], [], [], []];
  let language = given;
  let turnAt = -1;
  let offer: Offer | undefined;

  const addCall = (entry: ToolEntry, at: number): void => {
    const actions = actionsOfCall(entry, tools.get(entry.call?.tool ?? ""), grammars);
    const isRunning = entry.content.includes(STILL_RUNNING);
    if (!entry.code && actions.length > 0) writes.push({ at, actions, entry, isRunning });
    if (actions.length === 0) {
      if (!entry.code) reads.push(entry);
    } else if (entry.code || isRunning) {
      requests.push({ at, actions, text: JSON.stringify(entry.call?.arguments ?? {}), goals: [], language });
    } else {
      for (const request of requests) {
        request.actions = request.actions.filter((asked) => !actions.some((done) => brings(done, asked)));
      }
    }
  };

  for (const [at, entry] of history.entries()) {
    if (entry.role === "assistant") offer = { text: entry.content, isReport: (writes.at(-1)?.at ?? -1) > turnAt };
    else if (entry.role === "member") teamTexts.push(entry.content);
    else if (entry.role === "handoff") writes.push({ at, actions: ["send"] });
    else if (entry.role === "tool") addCall(entry, at);
    else if (entry.role === "user") {
      turnAt = at;
      if (!recent.includes(entry)) continue;
      const request = requestIn(entry, offer, language);
      language = request.language;
      requests.push({ ...request, at });
    }
  }
  const open = requests.flatMap(({ actions }) => actions);
  const isChangeAsked = open.some((action) => action !== "other");
  return { language, grammars, requests, open, isChangeAsked, writes, reads, turnAt, tools, texts, teamTexts };
}

/** What a call does. A lookup does nothing, unless it is an event or is named like `generate_quote`. */
function actionsOfCall({ call, key }: ToolEntry, tool: ToolProfile | undefined, grammars: Grammar[]): Action[] {
  const name = tokensOf(spellOut(call?.tool ?? ""));
  if (tool ? tool.effect === "read" : key === undefined) {
    const isEvent = tool?.method === "";
    return isEvent || actionsOf(name.slice(0, 1), grammars).includes("add") ? ["add"] : [];
  }
  for (const words of [name, tokensOf(`${tool?.displayName ?? ""} ${tool?.description.slice(0, 200) ?? ""}`)]) {
    const actions = actionsOf(words, grammars).filter((action) => !isVague(action));
    // `create_refund` refunds, and adds nothing else.
    if (actions.length > 0)
      return actions.length > 1 ? actions.filter((action, at) => action !== "add" || at > 0) : actions;
  }
  return ["other"];
}
