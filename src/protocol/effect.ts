/** Whether a call only looks something up, or changes something. */
export type Effect = "read" | "write";

interface Described {
  name?: string;
  description?: string;
  method?: string;
  url?: string;
  effect?: Effect;
}

const words = (list: string): Set<string> => new Set(list.split(" "));

/** Verbs that mean a change wherever they lead a name or a sentence. */
const ACTIONS = words(
  "accept activate add amend apply approve assign buy cancel change confirm create deactivate decline delete deregister destroy " +
    "disable dismiss edit enable enrol enroll erase insert invite logout modify move redeem register reject remove renew " +
    "reopen reorder reschedule resend reserve reset restart restore resume revoke save send set signup submit " +
    "extend forget join postpone rebook skip subscribe suspend terminate trigger unblock unlink unlock unsubscribe update upgrade downgrade void withdraw " +
    "annuler supprimer modifier réserver stornieren storniert löschen loeschen kündigen kuendigen ändern buchen " +
    "cancelar cancela anular eliminar borrar excluir reservar скасувати видалити",
);
/** Verbs that are nouns too: `refund_order` is an action, and `refund_status` is not. */
const MAYBE_ACTIONS = words(
  "archive block book charge claim close complete exchange freeze hold issue lock mark open " +
    "order pause pay place post purchase refund replace request return schedule ship start stop switch transfer",
);
const LOOKUPS = words(
  "browse calculate can check count describe download estimate explain export fetch find get gives has is list look " +
    "looks lookup preview query quote read retrieve search see show tell track validate verify view",
);
/** What is looked up about an action: `cancel_policy`. */
const ABOUT_ACTIONS = words(
  "availability cost eligibility estimate fee history info log lookup option policy preview quote reason search",
);
const RECORD_PARTS = words("balance date detail hour list price rate slot status summary time tracking");
const RECORDS = words("account appointment booking item order reservation subscription ticket user");
const DESCRIBES_DATA = /^(?:the|an?|all|wh(?:at|e\w+|ich|o)|how|current|details|information|returns|provides?)$/;
const OBJECTS = /^(?:an?|the|one|their|this|that|it|them|my|your|all|any)$/;
const LEAD_IN =
  /^(?:(?:use|call) (?:this|it)(?: \w+)? to|used to|(?:lets|allows) (?:\w+ ){1,2}?to|lets (?:an?|the) \w+|(?:\w+ ){0,3}(?:when|if) (?:an?|the) \w+ (?:wants|asks|needs|would like) to|this \w+(?: will)?) /;

/** A tool's own `effect`, or else its method's. Some APIs make changes by GET, so a GET that names an action is a write. */
export function effectOf({ name = "", description = "", method = "GET", url = "", effect }: Described): Effect {
  if (effect) return effect;
  if (!/^(?:GET|HEAD)$/i.test(method)) return "write";
  const sentence = (
    description
      .toLowerCase()
      .trim()
      .split(/[.!?:\n]/, 1)[0] ?? ""
  ).replace(LEAD_IN, "");
  const said = sentence.match(/\p{L}+/gu) ?? [];
  const isLookup = isIn(LOOKUPS, said[0] ?? "") || DESCRIBES_DATA.test(said[0] ?? "");
  return namesAction(name.split("_"), said, isLookup) || describesAction(said) || (!isLookup && callsAction(url))
    ? "write"
    : "read";
}

/** An API's address is often in English when the tool's wording is not: `/orders/{id}/cancel`, `?action=cancelOrder`. */
function callsAction(url: string): boolean {
  const named =
    /[?&](?:action|cmd|do|method|op)=(\w+)/.exec(url) ?? /^\w+:\/\/[^?]*\/([\w-]+)(?:\.\w+)?\/?(?:\?|$)/.exec(url);
  const [verb = "", ...rest] = (named?.[1] ?? "").split(/[_-]|(?=[A-Z])/).map((word) => word.toLowerCase());
  // Alone, or before a record: `/set-menu` and `/add-ons` are things.
  return ACTIONS.has(verb) && rest.every((word) => RECORDS.has(word));
}

function namesAction(name: string[], [opening = ""]: string[], isLookup: boolean): boolean {
  const [first = ""] = name;
  const last = name.at(-1) ?? "";
  const verb = name.find((word) => ACTIONS.has(word) || LOOKUPS.has(word));
  if (ACTIONS.has(first)) return !(isIn(ABOUT_ACTIONS, last) && (name.length === 2 || isLookup));
  if (isLookup || isIn(ABOUT_ACTIONS, last) || (verb && LOOKUPS.has(verb))) return false;
  if (verb) return true;
  if (!MAYBE_ACTIONS.has(first) || isIn(RECORD_PARTS, last) || first === "order" || name[1] === "by") return false;
  // A plural may be a list, such as `open_tickets`. Then the description must start with the same verb.
  return !/[^s]s$/.test(last) || (first !== "open" && opening.startsWith(first));
}

function describesAction(said: string[]): boolean {
  const [opening = "", next = "", object = ""] = said;
  // "Confirm the status of an order" only looks.
  if (opening.startsWith("confirm") && (next === "that" || object === "status")) return false;
  if (isIn(ACTIONS, opening))
    return !/^(?:of|on|about|for|from|to|made|whether|if)$/.test(next) && !isIn(ABOUT_ACTIONS, next);
  // "Returns the order" is how most reads are described.
  if (isIn(MAYBE_ACTIONS, opening) && !/^re(?:turn|quest)/.test(opening) && OBJECTS.test(next)) return true;
  // "Look up an order and cancel it."
  const asks = said.some((word) => /^(?:how|whether|if|to|can)$/.test(word));
  return (
    !asks && said.some((word, at) => said[at - 1] === "and" && isIn(ACTIONS, word) && OBJECTS.test(said[at + 1] ?? ""))
  );
}

function isIn(list: Set<string>, word: string): boolean {
  return (
    list.has(word) ||
    list.has(word.replace(/s$/, "")) ||
    list.has(word.replace(/es$/, "")) ||
    list.has(word.replace(/ies$/, "y"))
  );
}
