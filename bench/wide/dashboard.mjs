import { setTimeout as sleep } from "node:timers/promises";
import { lookup } from "./inputs.mjs";
import { multiply } from "./seed.mjs";

const MEMBER = { email: "ada@example.com", name: "Ada", password: "correct horse battery" };
/** The browser resolves no name, so it reaches nothing but the server. */
const BROWSER_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"];

export async function measure({ size, site, timer, openShop, chromium: executablePath }) {
  if (!executablePath) return;
  const shop = await openShop({ tools: 1 });
  const { api, start, say } = shop;
  await say(await start(), lookup(0));
  await shop.server.stop();
  await multiply(site, { ...size, auditRows: size.conversations });
  shop.server = await site.serve();
  await api("POST", "/imports/tools", { tools: shop.tools.slice(1) });
  const long = await start();
  for (let number = 0; number < size.messages / 2; number++) await say(long, lookup(number));
  await api("POST", `/conversations/${long}/replies`, { text: "Anything else?" });

  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath, args: BROWSER_FLAGS });
  try {
    const page = await browser.newPage({ baseURL: shop.server.url });
    const invitation = await api("POST", "/invitations", { email: MEMBER.email, role: "owner" });
    const token = new URL(invitation.url).hash.slice(1);
    await page.request.post("/api/v1/join", { data: { token, name: MEMBER.name, password: MEMBER.password } });
    const time = timer("Dashboard", shop.server.meter);
    const opens = (work, path, shown) =>
      time(work, 5, async () => {
        await page.goto(path);
        // Playwright's own waiting looks only every half second.
        for (const signal = AbortSignal.timeout(30_000); !(await shown.first().isVisible()); )
          await sleep(10, undefined, { signal });
      });
    await opens("Opening the tools", "/tools", page.getByRole("row", { name: "Active" }));
    await opens("Opening the inbox", "/inbox", page.getByText("Anything else?"));
    await opens("Opening the long conversation", `/inbox/${long}`, page.getByRole("log").getByText("Anything else?"));
    await opens("Opening the activity", "/activity", page.getByRole("row", { name: /get.order/i }));
  } finally {
    await browser.close();
  }
}
