import { type Context, Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { csrf } from "hono/csrf";
import { SignJWT } from "jose/jwt/sign";
import type { Mail } from "../mailbox.js";
import { CUSTOMERS, PLANTS } from "../stock.js";
import { type Frame, type Html, layout } from "./layout.js";
import { homePage, mailboxPage, plantPage } from "./pages.js";
import { type Language, ROOTS } from "./words.js";

export interface Wiring {
  serverUrl: string;
  /** The agent's public id. */
  agent: string;
  identitySecret: string;
  mails: Mail[];
  /** Starts a dashboard session, and gives its cookie. */
  signInOwner(): Promise<string>;
}

const COOKIE = "demo_customer";

/** The shop's pages. They use Splicebox as any site does: by a script tag, and a token for whoever is signed in. */
export function storefront({ serverUrl, agent, identitySecret, mails, signInOwner }: Wiring): Hono {
  const policy = `default-src 'none'; script-src 'self' ${serverUrl}; connect-src 'self' ${serverUrl}; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'`;

  async function customerOf(c: Context): Promise<Frame["customer"]> {
    const customer = CUSTOMERS.find(({ sub }) => sub === getCookie(c, COOKIE));
    if (!customer) return undefined;
    const jwt = new SignJWT({ ...customer }).setProtectedHeader({ alg: "HS256" }).setExpirationTime("12h");
    return { ...customer, token: await jwt.sign(Buffer.from(identitySecret)) };
  }

  function pagesIn(language: Language): Hono {
    async function page(c: Context, path: string, content: Html): Promise<Response> {
      const widget = { script: `${serverUrl}/widget.js`, agent };
      const body = await layout({ language, path, widget, customer: await customerOf(c) }, content);
      return c.html(body, 200, { "content-security-policy": policy, "cache-control": "no-store" });
    }
    return new Hono()
      .get("/", (c) => page(c, "", homePage(language)))
      .get("/mailbox", (c) => page(c, "/mailbox", mailboxPage(language)))
      .get("/plants/:sku", (c) => {
        const plant = PLANTS.find(({ sku }) => sku === c.req.param("sku"));
        return plant ? page(c, `/plants/${plant.sku}`, plantPage(language, plant)) : c.notFound();
      });
  }

  return new Hono()
    .route(ROOTS.en, pagesIn("en"))
    .route(ROOTS.de, pagesIn("de"))
    .get("/mails", (c) => c.json(mails))
    .get("/dashboard", async (c) => {
      // A cookie belongs to a host, whatever its port.
      c.header("set-cookie", await signInOwner());
      return c.redirect(serverUrl);
    })
    .post("*", csrf(), async (c) => {
      const { customer = "" } = await c.req.parseBody();
      setCookie(c, COOKIE, String(customer), { httpOnly: true, sameSite: "Lax" });
      return c.redirect(c.req.url, 303);
    });
}
