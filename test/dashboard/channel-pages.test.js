import { expect } from "vitest";
import { openDesk } from "../channels/email/desk.js";
import { mail } from "../channels/email/mail.js";
import { APP, startMeta } from "../channels/meta.js";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { startSmtp } from "../support/smtp.js";
import { button, errorAt, expectPresentable, startDashboard } from "./dashboard.js";
import { field, fillIn } from "./tool-form.js";

browserTest(
  "WhatsApp is connected with a URL and a token that pass Meta's handshake, tested, and disconnected",
  async () => {
    const { server, page } = await startDashboard();
    const meta = await startMeta();
    meta.subscribed = [];
    await page.goto("/channels");
    await page.getByRole("link", { name: "WhatsApp" }).click();
    await fillIn(page, { "Phone number ID": "+1 555 0100", "Access token": "old-token", "App secret": "app-secret" });
    await button(page, "Generate").click();
    await page.getByText("Advanced").click();
    await field(page, "Graph API address").fill(`${meta.origin}/v1`);
    await button(page, "Connect").click();
    expect(await errorAt(field(page, "Phone number ID"))).toContain("not a phone number");
    await field(page, "Phone number ID").fill("1001");
    await button(page, "Connect").click();

    const handshake = {
      "hub.mode": "subscribe",
      "hub.challenge": "42",
      "hub.verify_token": await field(page, "Verify token to give Meta").inputValue(),
    };
    const answer = await fetch(`${await field(page, "Webhook URL").inputValue()}?${new URLSearchParams(handshake)}`);
    expect(await answer.text()).toBe("42");
    await page.getByText("The test failed").waitFor();

    await page.reload();
    await field(page, "Access token").fill(meta.token);
    await button(page, "Save settings").click();
    await page.getByText("WhatsApp saved").waitFor();
    await page.getByText("No message will arrive until your app is subscribed").waitFor();
    await page.getByText("Needs attention").waitFor();
    await expectPresentable(page, "whatsapp");
    meta.subscribed = [APP];
    meta.callbacks.application = await field(page, "Webhook URL").inputValue();
    await button(page, "Test connection").click();
    await page.getByText("Connected to Shop, +1 555-0199.").waitFor();
    await page.getByRole("main").getByRole("link", { name: "Channels" }).click();
    await page.getByText("No message yet").waitFor();
    await expectPresentable(page, "channels");

    await page.getByRole("link", { name: "WhatsApp" }).click();
    await button(page, "Disconnect").click();
    await button(page.getByRole("dialog"), "Disconnect").click();
    await page.getByText("WhatsApp disconnected").waitFor();
    expect((await server.request("GET", "/channels")).body.data).toEqual([]);
  },
);

browserTest("email, Instagram and voice save what their forms hold, and a second save keeps it all", async () => {
  const { server, page } = await startDashboard();
  const vendor = await startApi();
  const smtpPort = Number(new URL((await startSmtp()).url).port);
  const forms = {
    email: {
      title: "Email",
      typed: {
        Address: "help@shop.example",
        "SMTP host": "127.0.0.1",
        "SMTP port": String(smtpPort),
        "SMTP password": "smtp-password",
        "Webhook secret": "sixteen-or-more-characters",
      },
      wrong: ["Webhook secret", "short", "16 characters"],
      saved: {
        settings: { address: "help@shop.example", smtp_port: smtpPort },
        secrets: ["smtp_password", "webhook_secret"],
      },
    },
    instagram: {
      title: "Instagram",
      typed: {
        "Account ID": "1784",
        "Access token": "token",
        "App secret": "secret",
        "Verify token": "verify",
        "Graph API address": vendor.origin,
      },
      wrong: ["Account ID", "@fernandmoss", "user name"],
      saved: { settings: { account_id: "1784" }, secrets: { length: 3 } },
    },
    voice: {
      title: "Voice",
      typed: {
        "Account SID": `AC${"0".repeat(32)}`,
        "Auth token": "token",
        "Transfer to": "+14155550100",
        "Twilio API address": vendor.origin,
      },
      wrong: ["Transfer to", "555 0100", "digits only"],
      saved: { settings: { transfer_number: "+14155550100", language: "en-US" }, secrets: ["auth_token"] },
    },
  };

  for (const [kind, { title, typed, wrong, saved }] of Object.entries(forms)) {
    const [label, value, message] = wrong;
    await page.goto(`/channels/${kind}`);
    await button(page, "Connect").waitFor();
    if (kind !== "instagram") await expectPresentable(page, kind);
    for (const summary of await page.locator("summary").all()) await summary.click();
    await fillIn(page, { ...typed, [label]: value });
    await button(page, "Connect").click();
    expect(await errorAt(field(page, label))).toContain(message);
    await field(page, label).fill(typed[label]);
    await button(page, "Connect").click();
    const webhook_url = await field(page, "Webhook URL").inputValue();
    const stored = async () => ({
      ...(await server.request("GET", `/channels/${kind}`)).body,
      updated_at: undefined,
      fault: undefined,
    });
    const first = await stored();
    expect(first).toMatchObject({ ...saved, webhook_url });

    await page.reload();
    await button(page, "Save settings").click();
    await page.getByText(`${title} saved`).waitFor();
    expect(await stored()).toEqual(first);
  }

  await page.goto("/channels/email");
  await button(page.locator(".field", { hasText: "SMTP password" }), "Remove").click();
  await button(page, "Save settings").click();
  await page.getByText("Email saved").waitFor();
  expect((await server.request("GET", "/channels/email")).body.secrets).toEqual(["webhook_secret"]);
});

browserTest("email is not called connected on the strength of a message from before its last save", async () => {
  const { server, page } = await startDashboard();
  const desk = await openDesk(server);
  await desk.ask(mail("Hi"));
  await page.goto("/channels/email");
  await page.getByText("Connected", { exact: true }).waitFor();
  await button(page, "Save settings").click();
  await page.getByText("The test passed").waitFor();
  await page.getByText("No message since saving").waitFor();

  await field(page, "SMTP password").fill("a-wrong-password");
  await button(page, "Save settings").click();
  await page.getByText("The test failed").waitFor();
  await page.getByText("Needs attention").waitFor();
  await expectPresentable(page, "email-fault");
});

browserTest("choosing Microsoft 365 fills in its hosts, and asks for an app in place of passwords", async () => {
  const { server, page } = await startDashboard();
  await page.goto("/channels/email");
  await field(page, "Sign in with").selectOption("google");
  await field(page, "Refresh token").waitFor();
  await field(page, "Sign in with").selectOption("microsoft");
  expect(await field(page, "IMAP host").inputValue()).toBe("outlook.office365.com");
  expect(await page.getByLabel(/MTP password|MAP password/).count()).toBe(0);
  await fillIn(page, { Address: "help@shop.example", "Client ID": "the-client", "Client secret": "the-secret" });
  await button(page, "Connect").click();
  expect(await errorAt(field(page, "Directory (tenant) ID"))).toContain("required");
  await expectPresentable(page, "email-microsoft");

  // Every host is replaced by a stand-in before anything is saved.
  const vendor = await startApi(() => ({ status: 401, json: { error: "invalid_client" } }));
  const port = new URL((await startSmtp()).url).port;
  for (const summary of await page.locator("summary").all()) await summary.click();
  await field(page, "SMTP security").selectOption("none");
  await fillIn(page, {
    "Directory (tenant) ID": "shop.onmicrosoft.com",
    "OAuth token address": vendor.origin,
    "IMAP host": "127.0.0.1",
    "IMAP port": port,
    "SMTP host": "127.0.0.1",
    "SMTP port": port,
  });
  await button(page, "Connect").click();
  await page.getByText("answered 401, invalid_client").first().waitFor();
  expect((await server.request("GET", "/channels/email")).body).toMatchObject({
    settings: { sign_in: "microsoft", oauth_tenant: "shop.onmicrosoft.com" },
    secrets: ["oauth_client_secret"],
  });
});
