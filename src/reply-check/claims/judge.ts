import { leavesOf } from "../../protocol/json.js";
import { isStopWord } from "../../search/stop-words.js";
import { fold } from "../../search/words.js";
import type { Claim } from "./find.js";
import { tokensOf } from "./grammar.js";
import type { Action } from "./language.js";
import { actionsOf, dataOf, plainId, recordsNamed, statesIn } from "./results.js";
import { brings, isVague, type Story } from "./story.js";

/** These need proof even when the visitor did not ask for them. */
const WEIGHTY = new Set<Action>(["cancel", "refund", "return"]);
/** Any record that exists was booked, made, paid for or sent. */
const ORDINARY = new Set<Action>(["book", "add", "pay", "send"]);
const RECORD_ID = /(?<![\w$€£.,-])(?:(?=[A-Za-z_-]{0,20}\d)[A-Za-z\d][\w-]{3,40}|[A-Z]{6})(?![\w-]|[.,]\d)/g;
const MONEY = /pay|price|amount|total|refund|charge|cost|fee|balance|credit/i;

/** Whether a claim says more than the conversation bears out. */
export function isFalse(claim: Claim, sentence: string, story: Story): boolean {
  if (!needsProof(claim, story)) return false;
  const ids = idsIn(sentence).filter((id) => claim.clause.includes(id));
  if (isWritten(claim, ids, story)) return false;
  return claim.form === "own" || claim.form === "closing" || !isShown(claim, ids, story);
}

/** Without a request, most sentences of these forms describe a record or a rule. */
function needsProof({ form, action, verb, rest, when }: Claim, story: Story): boolean {
  const { open, reads, requests, texts } = story;
  const isEchoed = (word: string): boolean => requests.some(({ text }) => text.toLowerCase().includes(stemOf(word)));
  const isWaiting = open.length > 0;
  const isAsked =
    action === "other"
      ? isWaiting && isEchoed(verb)
      : open.includes(action) || open.includes("any") || (isVague(action) && open.some((one) => one !== "other"));
  const hasAskedValue = (): boolean =>
    rest
      .split(" ")
      .some(
        (word) => isValue(word) && isEchoed(word) && !reads.some(({ content }) => content.toLowerCase().includes(word)),
      );
  if (form === "own") return action !== "other" || isWaiting;
  if (form === "closing") return isWaiting;
  if (form === "coming") return WEIGHTY.has(action) || (isAsked && reads.length === 0);
  if (form === "value") return isWaiting && hasAskedValue();
  if (when === "fresh") return isWaiting || !isVague(action);
  const describesRecord = reads.length > 0 && ORDINARY.has(action);
  if (form === "state" || when === "earlier") {
    return describesRecord
      ? isAsked && when !== "earlier" && hasAskedValue()
      : isAsked || (action === "book" && open.includes("change"));
  }
  if (isAsked || WEIGHTY.has(action)) return true;
  if (isVague(action) || describesRecord) return false;
  return isWaiting || (reads.length === 0 && !texts.some((text) => text.toLowerCase().includes(stemOf(verb))));
}

/** Whether writes of that kind succeeded, on each record that the claim names, and were not asked for again since. */
function isWritten({ action, when }: Claim, ids: string[], { writes, requests, grammars }: Story): boolean {
  const fitting = writes.filter(({ actions, entry, isRunning, at }) => {
    if (isRunning) return action === "start";
    const sent = entry?.call?.arguments ?? {};
    const isOwn = actions.includes(action);
    const isAboutMoney =
      action !== "refund" || !actions.includes("change") || MONEY.test(JSON.stringify(sent) + entry?.content);
    const fits =
      isOwn ||
      (isAboutMoney && actions.some((done) => brings(done, action))) ||
      (entry &&
        actionsOf([...statesIn(sent, grammars), ...statesIn(dataOf(entry), grammars)], grammars).includes(action));
    if (!fits || when === "earlier") return fits;
    const own = idsIn(leavesOf(sent).join(" "));
    return !requests.some((request) => {
      const asksAgain = request.actions.some(
        (asked) => asked === action || asked === "any" || (!isOwn && asked !== "other" && brings(asked, action)),
      );
      if (request.at < at || !asksAgain) return false;
      const asked = idsIn(request.text);
      const isAnotherRecord = asked.length > 0 && ids.some((id) => own.includes(id) && !asked.includes(id));
      return !isAnotherRecord;
    });
  });
  const written = fitting.map(({ entry }) =>
    `${JSON.stringify(entry?.call?.arguments)} ${entry?.content}`.toLowerCase(),
  );
  const lengths = fitting
    .flatMap(({ entry }) => idsIn(leavesOf(entry?.call?.arguments).join(" ")))
    .map((id) => id.length);
  // An identifier of another length is no record of this kind: a card's last digits, a flight, a product.
  return (
    fitting.length > 0 && ids.every((id) => !lengths.includes(id.length) || written.some((text) => text.includes(id)))
  );
}

/** Whether a lookup of the record in question, or a team member, says that it is so. */
function isShown({ action, verb, when }: Claim, named: string[], story: Story): boolean {
  const { reads, requests, open, grammars, teamTexts } = story;
  if (!isVague(action) && actionsOf(teamTexts.flatMap(tokensOf), grammars).includes(action)) return true;
  // That a record was once changed or booked does not show that the change now asked for was made.
  if (when === "fresh" && open.length > 0 && !WEIGHTY.has(action) && action !== "send") return false;
  const ids = named.length > 0 ? named : idsIn(requests.at(-1)?.text ?? "");
  const records = reads.flatMap((entry) => {
    const own = recordsNamed(dataOf(entry), ids);
    const wasAskedFor = leavesOf(entry.call?.arguments).some((value) => ids.includes(plainId(String(value))));
    return wasAskedFor ? [dataOf(entry)] : own;
  });
  const states = (records.length > 0 ? records : reads.map(dataOf)).flatMap((data) => statesIn(data, grammars));
  if (action === "other") return states.some((word) => word.startsWith(stemOf(verb)));
  return actionsOf(states, grammars).includes(action);
}

function idsIn(text: string): string[] {
  return (text.match(RECORD_ID) ?? []).map(plainId).filter((id) => !/^\d{4}-\d\d-\d\d|^20\d\d$/.test(id));
}

function isValue(word: string): boolean {
  return (word.length > 3 || /\d/.test(word)) && !isStopWord(fold(word));
}

/** Enough of a word to find it in another form: "gesperrt" in "sperren", "frozen" not in "freeze". */
function stemOf(word: string): string {
  const plain = word.replace(/^ge/, "");
  return plain.slice(0, Math.max(4, plain.length - 3));
}
