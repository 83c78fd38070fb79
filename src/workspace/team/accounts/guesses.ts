import { MINUTE_MS, spend } from "../../limits.js";
import type { Services } from "../../services.js";
import { hashToken } from "../../tokens.js";

/**
 * Counts a request that could tell whether a password is right. One network address runs out of tries long before the
 * email address does, so it cannot lock its owner out alone.
 */
export async function countGuess({ store, settings }: Services, email: string, address: string): Promise<void> {
  const { address_sign_ins_per_minute: perAddress, account_sign_ins_per_hour: perAccount } = settings.limits;
  const allowances = [
    { key: address, limit: perAddress, windowMs: MINUTE_MS },
    { key: `${address} ${email}`, limit: Math.ceil(perAccount / 10), windowMs: 10 * MINUTE_MS },
    { key: email, limit: perAccount, windowMs: 60 * MINUTE_MS },
  ];
  for (const { key, ...allowance } of allowances) {
    await spend(store, { key: `sign-in:${hashToken(key)}`, ...allowance }, "attempts with a password");
  }
}
