import { snakeCase } from "./names.js";

const CREDENTIAL_NAME =
  /(?:^|_)(?:secret|password|passwd|pwd|passphrase|credentials?|authorization|authentication|auth|jwt|apikey|apitoken|authtoken|accesstoken|appkey|hapikey|(?:api|access|app|application|auth|client|consumer|developer|functions|license|master|private|rapidapi|secret|service|subscription|user)_key|(?:access|api|auth|bearer|bot|id|private|refresh|security|session|user)_token)$/;
/** In a header these mean a credential; elsewhere only their value can tell. */
const LIKELY_NAME = /(?:^|_)(?:token|key|pass|appid|sig|signature|session|sessionid|session_id|sid)$/;
const NOT_CREDENTIAL = /(?:^|_)(?:page|next|continuation|pagination|cursor|sync|idempotency|sort|partition|cache)_/;

/** Tokens that say what they are: JWTs, and the prefixes that vendors give theirs so that scanners can find them. */
export const KNOWN_TOKEN =
  /\b(?:eyJ(?<!-eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?:[sr]k_(?:live|test)_|sk-|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|shp(?:at|ss|ca|pa)_|c[ks]_(?=[\da-f]{40})|AIza|SG\.)[\w.-]{16,}|AKIA[A-Z\d]{16})/g;

export function isCredentialName(name: string, location: string): boolean {
  // A quick test first: nearly every name in a large document fails it.
  if (!/sec|pass|pwd|cred|auth|jwt|key|token|si[gd]|session|appid/i.test(name)) return false;
  const words = snakeCase(name);
  return CREDENTIAL_NAME.test(words) || (location === "header" && isLikelyName(words));
}

/** For a value that somebody really sent, judged by its name and its look together. */
export function isCredential(name: string, value: string, location: string): boolean {
  if (/^(?:true|false|null|)$/.test(value)) return false;
  if (isCredentialName(name, location) || value.search(KNOWN_TOKEN) >= 0) return true;
  if (/^(?:Bearer|Basic) \S{8,}$/.test(value) || /:\/\/[^\s/:@]*:[^\s/:@]+@/.test(value)) return true;
  const words = snakeCase(name);
  if (words === "token" || words === "pass") return true;
  return isLikelyName(words)
    ? value.length >= 12 || value.startsWith("$")
    : location === "header" && looksRandom(value);
}

function isLikelyName(words: string): boolean {
  return LIKELY_NAME.test(words) && !NOT_CREDENTIAL.test(words);
}

/** A long run in which letters and digits, or capitals and small letters, keep changing places. */
export function looksRandom(value: string): boolean {
  const run = /[\w+/=-]{20,}/.exec(value)?.[0] ?? "";
  return (run.match(/[a-z]\d|\d[a-z]|[A-Z]\d|\d[A-Z]|[a-z][A-Z]/g)?.length ?? 0) >= 5;
}
