/** The currencies whose minor unit is not a hundredth, by ISO 4217, list one. `Intl` knows only how they are shown. */
const NOT_TWO = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
  3: "BHD IQD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

const DECIMALS = new Map(
  Object.entries(NOT_TWO).flatMap(([decimals, codes]) => codes.split(" ").map((code) => [code, Number(decimals)])),
);

/** How many decimals an amount in this currency's smallest unit has. `own` holds an API's exceptions to the standard. */
export function decimalsOf(currency = "", own: Record<string, number> = {}): number {
  const code = currency.toUpperCase();
  return own[code] ?? DECIMALS.get(code) ?? 2;
}
