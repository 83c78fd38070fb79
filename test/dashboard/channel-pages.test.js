import { expect } from "vitest";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { button, errorAt, expectPresentable, startDashboard } from "./dashboard.js";
import { field, fillIn } from "./tool-form.js";

browserTest(
  "WhatsApp is connected with a URL and a token that pass Meta's handshake, tested, and disconnected",
  async () => {
    const { server, page } = await startDashboard();
    const graph = await startApi(({ headers }) =>
      headers.authorization === "Bearer good-token"
        ? { json: { display_phone_number: "+1 555 0100", verified_name: "Fern & Moss" } }
        : { status: 401, json: { error: { code: 190, message: "The token has expired." } } },
    );
    await page.goto("/channels");
    await page.getByRole("link", { name: "WhatsApp" }).click();
    await fillIn(page, { "Phone number ID": "+1 555 0100", "Access token": "old-token", "App secret": "app-secret" });
    await button(page, "Generate").click();
    await page.getByText("Advanced").click();
    await field(page, "Graph API address").fill(graph.origin);
    await button(page, "Connect").click();
    expect(await errorAt(field(page, "Phone number ID"))).toContain("not a phone number");
    await field(page, "Phone number ID").fill("106540352242922");
    await button(page, "Connect").click();

    const handshake = {
      "hub.mode": "subscribe",
      "hub.challenge": "42",
      "hub.verify_token": await field(page, "Verify token to give Meta").inputValue(),
    };
    const answer = await fetch(`${await field(page, "Webhook URL").inputValue()}?${new URLSearchParams(handshake)}`);
    expect(await answer.text()).toBe("42");
    await button(page, "Test connection").click();
    await page.getByText("The test failed").waitFor();
    await expectPresentable(page, "whatsapp");

    await page.reload();
    await field(page, "Access token").fill("good-token");
    await button(page, "Save settings").click();
    await page.getByText("WhatsApp saved").waitFor();
    await button(page, "Test connection").click();
    await page.getByText("Connected to Fern & Moss, +1 555 0100.").waitFor();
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
  const forms = {
    email: {
      title: "Email",
      typed: {
        Address: "help@shop.example",
        "SMTP host": "127.0.0.1",
        "SMTP port": String(vendor.port),
        "SMTP password": "smtp-password",
        "Webhook secret": "sixteen-or-more-characters",
      },
      wrong: ["Webhook secret", "short", "16 characters"],
      saved: {
        settings: { address: "help@shop.example", smtp_port: vendor.port },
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
    const stored = async () => ({ ...(await server.request("GET", `/channels/${kind}`)).body, updated_at: undefined });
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
