import type { ToolEntry } from "../../protocol/history.js";
import { STILL_RUNNING } from "../../protocol/result.js";
import { waitingIn } from "../../protocol/waiting.js";
import { spellOut } from "../../search/words.js";
import type { ToolProfile } from "../../tool/profile.js";
import type { ReplyFacts } from "../facts.js";
import { type Action, brings, isFinal, isVague } from "./actions.js";
import { QUESTION } from "./find.js";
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
  /** The visitor's last message asks for a change or agrees to one, and no write has succeeded since. */
  due?: "asked" | "agreed";
  /** A lookup has run since that message. */
  hasLookedUp: boolean;
  writes: Write[];
  /** A request waits for the team, or the last call that rules stopped had been put before it. */
  wentToTeam: boolean;
  /** A rule or the team has stopped a call for good. */
  wasRefused: boolean;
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

  const settle = (isOver: (asked: Action) => boolean): void => {
    for (const request of requests) request.actions = request.actions.filter((asked) => !isOver(asked));
  };
  const addCall = (entry: ToolEntry, at: number): void => {
    const actions = actionsOfCall(entry, tools.get(entry.call?.tool ?? ""), grammars);
    const isRunning = entry.content.includes(STILL_RUNNING);
    if (!entry.code && actions.length > 0) writes.push({ at, actions, entry, isRunning });
    if (actions.length === 0) {
      if (!entry.code) reads.push(entry);
    } else if (entry.code || isRunning) {
      const text = JSON.stringify(entry.call?.arguments ?? {});
      requests.push({ at, actions, message: text, text, goals: [], language });
    } else settle((asked) => actions.some((done) => brings(done, asked)));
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
      // A goodbye ends every request, and a new subject ends those that named no change.
      if (request.stance === "declines") requests.length = 0;
      if (!request.stance) settle((asked) => asked === "other");
      requests.push({ ...request, at });
    }
  }
  const open = requests.flatMap(({ actions }) => actions);
  const isChangeAsked = open.some((action) => action !== "other");
  const hasLookedUp = history.slice(turnAt).some((entry) => entry === reads.at(-1));
  const stopped = history
    .filter((entry) => entry.role === "tool")
    .filter(({ code }) => code === "refused_by_rule" || code === "needs_team");
  const story = {
    hasLookedUp,
    language,
    grammars,
    requests,
    open,
    isChangeAsked,
    writes,
    wentToTeam: waitingIn(history).team !== undefined || stopped.at(-1)?.decides !== undefined,
    wasRefused: stopped.some(({ team }) => !team),
    reads,
    turnAt,
    tools,
    texts,
    teamTexts,
  };
  return { ...story, due: dueIn(story) };
}

function dueIn({ requests, writes, turnAt, tools, grammars, hasLookedUp }: Story): Story["due"] {
  const [message, failure] = requests.filter(({ at }) => at >= turnAt);
  if (!message || writes.some(({ at }) => at > turnAt)) return undefined;
  // A failure can be told in many words, so the lighter burden applies.
  if (failure) return "asked";
  // An answer carries on the request that the question was about.
  const thread = requests.slice(
    Math.max(
      0,
      requests.findLastIndex(({ stance }) => !stance),
    ),
  );
  const possible = [...tools.values()].flatMap((tool) =>
    tool.effect === "write" ? actionsOfTool(tool, grammars) : [],
  );
  const hasTool = (asked: Action): boolean =>
    !isVague(asked) && possible.some((done) => (asked === "send" ? done === asked : brings(done, asked)));
  // After a cancellation or a return, talk of the refund is about that write.
  const isRefunding = writes.some(({ actions }) => actions.some(isFinal));
  const isNamed = thread.some(({ actions }) =>
    actions.some((asked) => hasTool(asked) && !(asked === "refund" && isRefunding)),
  );
  const isOrder = possible.length > 0 && !message.stance && message.actions.includes("any");
  // A yes that comes with a question may get just the answer to that.
  if (message.stance !== "approves" || QUESTION.test(message.message)) return isNamed || isOrder ? "asked" : undefined;
  // A request in words that no list has, then "Shall I go ahead?", then a yes.
  const isImplied = possible.length > 0 && !hasLookedUp && Boolean(thread[0]?.actions.length);
  return isNamed || isImplied ? "agreed" : undefined;
}

/** What a call does. A lookup does nothing, unless it is an event or is named like `generate_quote`. */
function actionsOfCall({ call, key }: ToolEntry, tool: ToolProfile | undefined, grammars: Grammar[]): Action[] {
  const name = tokensOf(spellOut(call?.tool ?? ""));
  if (tool ? tool.effect === "read" : key === undefined) {
    const isEvent = tool?.method === "";
    return isEvent || actionsOf(name.slice(0, 1), grammars).includes("add") ? ["add"] : [];
  }
  return actionsOfTool(tool ?? { name: call?.tool ?? "", displayName: "", description: "" }, grammars);
}

function actionsOfTool(tool: Pick<ToolProfile, "name" | "displayName" | "description">, grammars: Grammar[]): Action[] {
  for (const text of [spellOut(tool.name), `${tool.displayName} ${tool.description.slice(0, 200)}`]) {
    const words = tokensOf(text);
    const actions = actionsOf(words, grammars).filter((action) => !isVague(action));
    // `create_refund` refunds, and adds nothing else.
    if (actions.length > 0)
      return actions.length > 1 ? actions.filter((action, at) => action !== "add" || at > 0) : actions;
  }
  return ["other"];
}
