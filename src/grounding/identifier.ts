import { type Contact, findEmails, findPhones, nationalForms, sameEmail, samePhone } from "../extract/contacts.js";
import { findUrls } from "../extract/identifiers.js";
import { shapeOf } from "../extract/shape.js";
import { numbersIn } from "./number.js";
import { firstSource, type Scope, type Traced, traceAll } from "./scope.js";
import { type Evidence, withoutOffers } from "./sources.js";
import { bare, wholeMatcher } from "./whole.js";

const SCHEME = /^https?:\/\//i;
/** The last digits of a phone number, which are the same however it is written. */
const LINE_DIGITS = 6;

/** `prefixes` may be added to what was said: `7733` gives `ORD-7733`. */
export function traceIdentifier(value: string, scope: Scope, prefixes = shapeOf(scope.schema).prefixes): Traced {
  if (findEmails(value).length > 0) return traceEmails(value, scope);
  if (SCHEME.test(value)) return traceUrl(value, scope);
  const evidence = withoutOffers(scope.evidence);
  // The digits of `INV-7733` are no order number when order numbers begin with `ORD-`.
  const isOwnLabel = (label: string): boolean =>
    prefixes.length === 0 || prefixes.some((prefix) => bare(prefix) === bare(label));
  const dropsLabel = /^#?\d{3,}$/.test(value) ? isOwnLabel : undefined;
  // A cursor may stand in the link to the next page.
  const escaped = /^[\w=-]*[+/][\w+/=-]*$/.test(value) ? [encodeURIComponent(value)] : [];
  const forms = [value, ...escaped, ...withoutPrefix(value, prefixes)].map(wholeMatcher);
  const holds = (text: string, data: boolean): boolean => forms.some((isIn) => isIn(text, { data, dropsLabel }));
  const written = firstSource(evidence, ({ text, source }) => holds(text, source.from !== "user"));
  // "That one" names no record, and 1 is the identifier that models invent most.
  if (written || !/\d/.test(value) || bare(value) === "1") return written;
  return firstSource(evidence, (one) => one.source.from === "user" && holds(withDigits(one), false));
}

/** One or two digits turn up in any conversation ("3 shirts"), so they are not enough to build an identifier on. */
function withoutPrefix(value: string, prefixes: string[]): string[] {
  const letters = bare(value);
  return prefixes
    .map(bare)
    .filter((prefix) => prefix !== "" && letters.startsWith(prefix))
    .map((prefix) => letters.slice(prefix.length))
    .filter((rest) => rest.length >= 3 && /\d/.test(rest));
}

/** A caller dictates "four eight two one". */
function withDigits(evidence: Evidence): string {
  return evidence.remember("dictated", () => {
    let text = "";
    let copied = 0;
    for (const { spelled, ordinal, article, start, end, value } of numbersIn(evidence)) {
      if (!spelled || ordinal || article) continue;
      text += evidence.text.slice(copied, start) + value;
      copied = end;
    }
    return copied === 0 ? "" : text + evidence.text.slice(copied);
  });
}

/** An international number that was given or verified also passes as it is dialled inside its country. */
export function tracePhone(value: string, scope: Scope): Traced {
  const own = scope.context.visitor?.verified === true ? scope.context.visitor.phone : undefined;
  const international = (one: Evidence): Contact[] =>
    one.remember("phones", () => findPhones(one.text.replace(/(?<![\w.-])00(?=[1-9]\d{0,2} )/g, "+")));
  const isNear = (known: string): boolean => known.endsWith(bare(value).slice(-LINE_DIGITS));
  return (
    traceIdentifier(value, scope) ??
    (own && samePhone(value, own) ? [{ from: "visitor" }] : undefined) ??
    firstSource(withoutOffers(scope.evidence), (one) =>
      international(one).some((known) => isNear(known.value) && samePhone(value, known.value)),
    )
  );
}

/** An international number that was given without its country code, which is then the model's guess. */
export function traceDialledPhone(value: string, scope: Scope): Traced {
  // Digits that follow another country code are that country's.
  const national = (one: Evidence): string => one.remember("national", () => one.text.replace(/\+[\d ().-]+/g, ";"));
  const forms = nationalForms(value).map(wholeMatcher);
  return firstSource(withoutOffers(scope.evidence), (one) =>
    forms.some((isIn) => isIn(national(one), { data: one.source.from !== "user" })),
  );
}

/** One address or a list of them, and nothing else. */
export function traceEmails(value: string, scope: Scope): Traced {
  const addresses = value.split(/[,;]/).map((address) => address.trim().replace(/^mailto:/i, ""));
  return traceAll(addresses, (address) =>
    firstSource(withoutOffers(scope.evidence), (one) =>
      one.remember("emails", () => findEmails(one.text)).some((email) => sameEmail(email.value, address)),
    ),
  );
}

/** A caller says "ada dot king at example dot com". */
export function traceDictatedEmail(value: string, scope: Scope): Traced {
  const written = (text: string): string => text.replace(/ dot /gi, ".").replace(/ at (?=[\w-]+\.\w)/gi, "@");
  return firstSource(
    scope.evidence,
    (one) => one.source.from === "user" && findEmails(written(one.text)).some((email) => sameEmail(email.value, value)),
  );
}

/** A URL needs a scheme, which people leave off, so `https://` may be added to a bare address. */
export function traceUrl(value: string, scope: Scope): Traced {
  const plain = (url: string): string => url.toLowerCase().replace(/\/$/, "");
  const wanted = plain(value.trim());
  const address = wanted.replace(SCHEME, "");
  const isWanted = (said: string): boolean =>
    [wanted, address].includes(plain(said)) || plain(said).replace(SCHEME, "") === wanted;
  return firstSource(withoutOffers(scope.evidence), (one) => {
    if (address === "" || !one.remember("lower", () => one.text.toLowerCase()).includes(address)) return false;
    const words = one.text.split(/[\s<>"`]+/).map((word) => word.match(/[\p{L}\p{N}/].*[\p{L}\p{N}/=#_-]/u)?.[0] ?? "");
    return findUrls(one.text).some((url) => isWanted(url.value)) || words.some(isWanted);
  });
}
