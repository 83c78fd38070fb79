/** Refusals that a template's vendor words in a way that does not tell the owner what to change. */
const ADVICE: [RegExp, string][] = [
  [
    /shop_not_permitted/,
    "Shopify takes client credentials only from an app in the shop's own organization. Make the app in that organization's Dev Dashboard.",
  ],
  [
    /app is not approved to (?:use|access) the/,
    "Shopify withholds customers' details from this app. Give it access to protected customer data, which some plans do not offer.",
  ],
];

/** What the owner should do about this answer, if it is a known one. */
export function vendorAdvice(answer: string): string | undefined {
  return ADVICE.find(([pattern]) => pattern.test(answer))?.[1];
}
