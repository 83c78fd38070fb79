import type { Visitor } from "../protocol/visitor.js";

export const STRANGER: Visitor = { id: "anonymous", verified: false };

export const VISITOR_FORMS = "an email address, a phone number that starts with +, or anonymous";

/** The visitor that an owner plays when trying a project out. Nothing for text that is none of `VISITOR_FORMS`. */
export function visitorAs(contact: string): Visitor | undefined {
  const text = contact.trim().toLowerCase();
  const phone = text.replace(/[\s().-]/g, "");
  const proven = { verified: true, identitySource: "test" };
  if (/^[^\s@]+@[^\s@]+$/.test(text)) return { id: text, email: text, ...proven };
  if (/^\+\d{7,15}$/.test(phone)) return { id: phone, phone, ...proven };
  return text === "anonymous" ? STRANGER : undefined;
}
