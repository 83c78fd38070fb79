import type { ToolDefinition } from "../tool/definition.js";

/** The currencies whose minor unit is not a hundredth, by ISO 4217, list one. `Intl` knows only how they are shown. */
const NOT_TWO = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
  3: "BHD IQD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

const DECIMALS = new Map(
  Object.entries(NOT_TWO).flatMap(([decimals, codes]) => codes.split(" ").map((code) => [code, Number(decimals)])),
);

/** Where Stripe differs from ISO 4217: https://docs.stripe.com/currencies#special-cases */
const STRIPE = { ISK: 2, UGX: 2, MGA: 0 };

/** The exceptions to the standard that a tool's API is known to have. Behind a proxy, Stripe's header shows whose it is. */
export function decimalsOfApi({ url, headers = {} }: ToolDefinition): Record<string, number> | undefined {
  const isStripe =
    url.startsWith("https://api.stripe.com/") || Object.keys(headers).some((name) => /^stripe-version$/i.test(name));
  return isStripe ? STRIPE : undefined;
}

/** How many decimals an amount in this currency's smallest unit has. `own` holds an API's exceptions to the standard. */
export function decimalsOf(currency = "", own: Record<string, number> = {}): number {
  const code = currency.toUpperCase();
  return own[code] ?? DECIMALS.get(code) ?? 2;
}
