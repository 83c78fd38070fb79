import { forgetLapsedUses } from "../../store/rate-limit.js";
import { SMALL_JUMP_MS } from "../../store/trusted-time.js";
import { MINUTE_MS } from "../limits.js";
import type { Services } from "../services.js";

const JUMPED =
  "The clock has jumped forward, so old data is deleted by the earlier time for 7 days. If the clock is wrong, correct it. If it is right, run `splicebox clock confirm`.";

/**
 * Updates the trusted time at the start and every minute, logs a jump of the clock, and deletes expired rate-limit
 * counts. It uses a timer, since a task that was planned by a wrong clock may not be due for years.
 */
export async function watchClock({ store, lifetime, log }: Services): Promise<void> {
  let hadJumped = false;
  async function check(): Promise<number> {
    const [clock, trusted] = [store.now(), await store.trustedTime()];
    const hasJumped = clock - trusted > SMALL_JUMP_MS;
    if (hasJumped && !hadJumped) log.warn({ clock: new Date(clock), trusted: new Date(trusted) }, JUMPED);
    hadJumped = hasJumped;
    return trusted;
  }
  await check();
  const tick = (): Promise<void> =>
    lifetime
      .finish(check().then((trusted) => forgetLapsedUses(store.db, trusted)))
      .catch((err) => log.warn({ err }, "clean-up failed"));
  const timer = setInterval(tick, MINUTE_MS).unref();
  lifetime.stopping.addEventListener("abort", () => clearInterval(timer));
}
