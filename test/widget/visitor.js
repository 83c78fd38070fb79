import { randomBytes } from "node:crypto";
import { createParser } from "eventsource-parser";
import { onTestFinished } from "vitest";
import { eventually } from "../conversations/shop.js";
import { codeIn } from "../support/smtp.js";

/** Makes the widget's requests with no browser. Set `token` on it to sign in. */
export function visitorAt(site, given = {}) {
  const visitor = { session: randomBytes(32).toString("hex"), origin: site.origin, ...given };

  async function open(path, body) {
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const { session, token, origin } = visitor;
    const response = await fetch(`${site.server.url}/widget/${site.publicId}/${path}`, {
      method: "POST",
      headers: origin ? { origin } : {},
      body: JSON.stringify({ session, token, ...body }),
      signal: stop.signal,
    });
    const got = { status: response.status, headers: response.headers, events: [], raw: "", close: () => stop.abort() };
    const parser = createParser({ onEvent: ({ data }) => got.events.push(JSON.parse(data)) });
    const read = async () => {
      for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        got.raw += text;
        parser.feed(text);
      }
    };
    got.ended = read().catch(() => {});
    got.messages = () => got.events.flatMap(({ message }) => message ?? []);
    return got;
  }

  async function post(path, body) {
    const got = await open(path, body);
    await got.ended;
    return { ...got, reply: got.events.at(-1)?.reply, body: got.raw.startsWith("{") ? JSON.parse(got.raw) : undefined };
  }

  /** The stream, once it has sent all that there is. */
  async function follow(body) {
    const got = await open("stream", body);
    await eventually(() => {
      if (!got.events.some(({ type, conversation }) => type === "status" || conversation === null))
        throw new Error(got.raw);
    });
    return Object.assign(got, { welcome: got.events[0] });
  }

  async function say(text, more) {
    const got = await post("messages", { text, ...more });
    await site.server.advance(0);
    return got;
  }

  /** Every text that this visitor is shown now. */
  async function sees() {
    const got = await follow();
    got.close();
    return [...got.welcome.earlier, ...got.messages()].map(({ text }) => text);
  }

  async function askForCode(address) {
    const before = site.smtp.mails.length;
    await say(address);
    return site.smtp.mails[before] && codeIn(site.smtp.mails[before]);
  }

  return Object.assign(visitor, { post, follow, say, sees, askForCode, last: async () => (await sees()).at(-1) });
}

/** Every row of every table, as one text. */
export async function everythingStored({ services: { store } }) {
  const tables = await store.db.introspection.getTables();
  const own = tables.filter(({ schema }) => schema !== "pgboss");
  return JSON.stringify(await Promise.all(own.map(({ name }) => store.db.selectFrom(name).selectAll().execute())));
}
