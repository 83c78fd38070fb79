import { createRequire } from "node:module";

type PhoneLibrary = typeof import("libphonenumber-js/min");

export interface Contact {
  text: string;
  start: number;
  end: number;
  value: string;
}

// The look-behind lets a run of letters be tried once, which keeps the search linear.
const EMAIL =
  /(?<![\p{L}\p{N}\p{M}._%+'-])(['.]*)([\p{L}\p{N}_%+-][\p{L}\p{N}\p{M}._%+'-]*@[\p{L}\p{N}\p{M}-]+(?:\.[\p{L}\p{N}\p{M}-]+)+)/gu;
const PHONE = /(?<![\p{L}\p{N}])\+ ?\(?\d(?:[\p{Zs}\p{Pd}()./]{0,2}\d){6,14}/gu;
const PHONE_CHARACTERS = /^\+?[\d\p{Zs}\p{Pd}()./]+$/u;

const EMAIL_NAME = /(?:^| )(?:e ?mail|mail)(?: ?(?:address|addr))?(?:e?s)?$/;
const PHONE_NAME = /(?:^| )(?:(?:tele|cell|mobile)?phone|tel|mobile|msisdn|whats ?app)(?: ?(?:number|num|no|nr))?s?$/;

export function findEmails(text: string): Contact[] {
  if (!text.includes("@")) return [];
  return Array.from(text.matchAll(EMAIL), ({ 1: lead = "", 2: address = "", index }) => {
    const start = index + lead.length;
    return { text: address, start, end: start + address.length, value: address };
  });
}

/** Numbers written with `+`. Without it, a phone number cannot be told from an order number. */
export function findPhones(text: string): Contact[] {
  if (!text.includes("+")) return [];
  return Array.from(text.matchAll(PHONE), ({ 0: found, index }) => ({
    text: found,
    start: index,
    end: index + found.length,
    value: `+${digitsOf(found)}`,
  }));
}

/** Compared in both cases, because some letters (the Kelvin sign) turn into ASCII in one of them. */
export function equalWithoutCase(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase() && a.toUpperCase() === b.toUpperCase();
}

export function sameEmail(a: string, b: string): boolean {
  return equalWithoutCase(a.trim(), b.trim());
}

/** Whether `written` is the international number `known`, in any formatting, or as dialled inside its country. */
export function samePhone(written: string, known: string): boolean {
  if (!PHONE_CHARACTERS.test(written.trim())) return false;
  if (digitsOf(written) === digitsOf(known)) return true;
  const parse = phoneParser();
  const own = parse(`+${digitsOf(known)}`);
  return own !== undefined && parse(written, { defaultCallingCode: own.countryCallingCode })?.number === own.number;
}

/** How an international number is dialled inside its country. None when that country has no such number. */
export function nationalForms(international: string): string[] {
  const phone = international.startsWith("+") ? phoneParser()(international) : undefined;
  // North Americans dial the 1 at home too, so it claims less than another country code does.
  const isReal = phone?.isValid() || (phone?.countryCallingCode === "1" && phone.isPossible());
  return phone && isReal ? [phone.formatNational(), phone.nationalNumber] : [];
}

/** Its country tables take longer to load than the rest of the call path, and few calls need them. */
function phoneParser(): PhoneLibrary["parsePhoneNumberFromString"] {
  const library: PhoneLibrary = createRequire(import.meta.url)("libphonenumber-js/min");
  return library.parsePhoneNumberFromString;
}

export function contactKind(name: string, format?: string): "email" | "phone" | undefined {
  if (format === "email" || format === "idn-email") return "email";
  if (format === "phone" || format === "tel" || format === "e164") return "phone";
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim();
  if (EMAIL_NAME.test(words)) return "email";
  return PHONE_NAME.test(words) ? "phone" : undefined;
}

function digitsOf(text: string): string {
  return text.replace(/\D/g, "");
}
