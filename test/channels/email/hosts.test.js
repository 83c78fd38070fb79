import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test } from "vitest";
import { openDesk, SECRET, startMailServer } from "./desk.js";
import { TLS } from "./dovecot.js";
import { HELP, mail } from "./mail.js";

const PASSWORD = "marker-smtp-password";
const pem = (name) => readFileSync(`${TLS}/${name}`, "utf8");

/** A provider's submission server, which wants a password. */
async function submitTo(options, settings) {
  const logins = [];
  const mails = [];
  const smtp = new SMTPServer({
    key: pem("shop.key"),
    cert: pem("shop.pem"),
    disableReverseLookup: true,
    allowInsecureAuth: true,
    closeTimeout: 1,
    onAuth({ username, password }, { secure }, done) {
      logins.push({ username, secure });
      done(password === PASSWORD ? null : new Error(`${password} is wrong`), { user: username });
    },
    onData: (stream, _, done) => text(stream).then((raw) => done(null, mails.push(raw))),
    ...options,
  }).on("error", () => {});
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => smtp.close(resolve)));
  const server = await startMailServer("sqlite", { runtime: { ca: pem("authority.pem") } });
  const smtp_port = smtp.server.address().port;
  const desk = await openDesk(server, { smtp_port, smtp_security: undefined, smtp_password: PASSWORD, ...settings });
  await desk.post(mail("Hi"));
  await desk.settle();
  const [send] = await desk.of((await desk.conversations())[0], "sends");
  return { server, desk, logins, mails, send };
}

test.each([
  ["STARTTLS", {}, {}],
  ["TLS", { secure: true }, { smtp_security: "tls" }],
])("mail leaves over %s", async (_, options, settings) => {
  const { logins, mails, send } = await submitTo(options, settings);
  const login = { username: HELP, secure: true };
  // The first is the check after the save.
  expect([logins, mails.length, send.status]).toEqual([[login, login], 1, "sent"]);
});

test("a server that offers no TLS gets no password", async () => {
  const { logins, send } = await submitTo({ disabledCommands: ["STARTTLS"] });
  expect([logins, send.status]).toEqual([[], "queued"]);
});

test("a wrong password shows as the channel's fault, without the password", async () => {
  const { server } = await submitTo({}, { smtp_password: "marker-wrong" });
  const { body, text: shown } = await server.request("GET", "/channels/email");
  expect([body.fault, shown]).toEqual([expect.stringMatching(/^SMTP: .*535/), expect.not.stringContaining("marker")]);
});

test("a wrong password shows after the save, before any mail is sent", async () => {
  const { server, desk } = await submitTo({});
  await server.request("PUT", "/channels/email", { ...desk.settings, smtp_password: "marker-wrong" });
  await server.advance(0);
  expect((await server.request("GET", "/channels/email")).body.fault).toMatch(/^SMTP: .*535/);
});

test("a stop does not wait for a server that never greets, and leaves no fault", async () => {
  const silent = createServer().listen(0, "127.0.0.1");
  await once(silent, "listening");
  onTestFinished(() => void silent.close());
  const reached = once(silent, "connection");
  const server = await startMailServer("sqlite");
  const { settings } = await openDesk(server);
  await server.request("PUT", "/channels/email", { ...settings, smtp_port: silent.address().port });
  const [socket] = await reached;
  await Promise.all([once(socket.resume(), "close"), server.stop()]);
  const again = await startMailServer("sqlite", { location: server.location });
  expect((await again.request("GET", "/channels/email")).body.fault).toBe(null);
});

test("a recipient that is refused for good fails at once", async () => {
  const { send } = await submitTo({ onRcptTo: (_, __, done) => done(new Error("No such user")) });
  expect(send).toMatchObject({ status: "failed", error: expect.stringContaining("No such user") });
});

test("a mail whose connection breaks before the server's answer is not sent again", async () => {
  let copies = 0;
  async function onData(stream) {
    copies += (await text(stream)) ? 1 : 0;
    for (const connection of this.connections) connection.close();
  }
  const { send } = await submitTo({ onData });
  expect([send.status, copies]).toEqual(["outcome_unknown", 1]);
});

test("a stored password stays with its host, port and TLS", async () => {
  const { server, desk } = await submitTo({});
  const save = (changes) =>
    server.request("PUT", "/channels/email", { ...desk.settings, smtp_password: "", ...changes });
  for (const changes of [{ smtp_host: "mail.other.example" }, { smtp_port: 2525 }, { smtp_security: "none" }])
    expect((await save(changes)).body.issues).toMatchObject([{ path: "smtp_password" }]);
  expect((await save({ name: "New" })).body.secrets).toContain("smtp_password");
});

/** Its dialler only takes notes, so nothing is reached whatever the guard does. */
async function guarded() {
  const dialled = [];
  const dial = async (addresses, port) => {
    dialled.push([...addresses, port]);
    throw new Error("not dialled");
  };
  const lookup = async (name) => [name === "inside.shop.example" ? "10.0.0.5" : "93.184.216.34"];
  const server = await startMailServer("sqlite", { runtime: { allow: [], lookup, dial } });
  const settings = { address: HELP, smtp_host: "mail.shop.example", webhook_secret: SECRET };
  return { server, dialled, save: (changes) => server.request("PUT", "/channels/email", { ...settings, ...changes }) };
}

test.each([
  [{ smtp_host: "10.0.0.5" }, "smtp_host", /not a public address/],
  [{ smtp_host: "smtp://mail.shop.example" }, "smtp_host", /only the host/],
  [{ smtp_host: "[:]" }, "smtp_host", /IPv6/],
  [{ smtp_security: "none" }, "smtp_host", /TLS.*--allow mail.shop.example:587/],
  [{ imap_host: "mail.internal", imap_password: "x" }, "imap_host", /internal name/],
  [{ imap_host: "mail.shop.example" }, "imap_password", /needs its password/],
  [{ webhook_secret: "" }, "imap_host", /no way in/],
  [{ webhook_secret: "short" }, "webhook_secret", /16 characters/],
  [{ name: "Shop\r\nBcc: eve@other.example" }, "name", /one line/],
])("%j is refused", async (changes, path, message) => {
  const { save } = await guarded();
  expect((await save(changes)).body.issues).toEqual([{ path, message: expect.stringMatching(message) }]);
});

test("a name is dialled only at the public address that was checked", async () => {
  const { server, save, dialled } = await guarded();
  const tested = async () => (await server.request("POST", "/channels/email/test")).body.detail;
  await save({ smtp_host: "inside.shop.example", imap_host: "inside.shop.example", imap_password: "marker" });
  expect([await tested(), dialled]).toEqual([expect.stringMatching(/SMTP: .*private.* IMAP: .*private/), []]);
  await save({});
  expect([await tested(), new Set(dialled.map(String))]).toEqual(["SMTP: not dialled", new Set(["93.184.216.34,587"])]);
});
