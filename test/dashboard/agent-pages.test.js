import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { readHostToken } from "../../src/workspace/channels/website/host-token.js";
import { currentWorkspace } from "../../src/workspace/settings/current.js";
import { converse } from "../conversations/shop.js";
import { browserTest } from "../support/browser.js";
import { CONNECTION_TEST, startModel } from "../support/model.js";
import { button, errorAt, expectPresentable, joinAs, startDashboard } from "./dashboard.js";

browserTest("a model is tested before it is saved, and its key goes only to the address it was typed for", async () => {
  const { server, page } = await startDashboard();
  const model = await startModel([{ status: 401 }, ...CONNECTION_TEST]);
  const other = await startModel([{ text: "Hello." }]);
  await page.goto("/agents");
  await page.getByText("The built-in engine answers.").waitFor();
  await expectPresentable(page, "agents-empty");

  await page.getByLabel("Provider").selectOption("openai-compatible");
  await page.getByLabel("Model name").fill("scripted");
  await button(page, "Test connection").click();
  expect(await errorAt(page.getByLabel("Base URL"))).not.toBe("");
  await page.getByLabel("Base URL").fill(model.config.baseUrl);
  await page.getByLabel("API key", { exact: true }).fill("sk-model-key");
  await button(page, "Test connection").click();
  await page.getByText("The model did not answer").waitFor();
  await button(page, "Save model").click();
  await page.getByText("Its own model").waitFor();

  await page.reload();
  await button(page, "Test connection").click();
  await page.getByText("made two lookups at once and asked").waitFor();
  expect(model.requests.at(-1).headers.authorization).toBe("Bearer sk-model-key");
  expect(await page.getByLabel("API key", { exact: true }).inputValue()).toBe("");
  await expectPresentable(page, "agents");

  await page.getByLabel("Base URL").fill(other.config.baseUrl);
  await button(page, "Test connection").click();
  expect(await errorAt(page.getByLabel("API key", { exact: true }))).toContain("Type it again");
  await button(page, "Remove").click();
  await button(page, "Test connection").click();
  await page.getByText("it did not call the test tool").waitFor();
  expect(JSON.stringify(other.requests)).not.toContain("sk-model-key");
  await page.reload();

  await button(page, "New agent").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Sales");
  await button(page, "Create agent").click();
  await button(page, "Delete agent").waitFor();
  await page.getByLabel("Instructions").fill("Be brief.");
  await page.getByLabel("Seconds to wait").fill("0");
  await button(page, "Save behaviour").click();
  expect(await errorAt(page.getByLabel("Seconds to wait"))).toContain("1");
  await page.getByLabel("Seconds to wait").fill("60");
  await button(page, "Save behaviour").click();
  await page.getByText("Agent saved").waitFor();
  expect((await server.request("GET", "/agents/Sales")).body).toMatchObject({
    instructions: "Be brief.",
    handoff: { wait_seconds: 60 },
    model: null,
  });
  await button(page, "Delete agent").click();
  await page.getByLabel("to confirm").fill("Sales");
  await button(page.getByRole("dialog"), "Delete agent").click();
  await page.getByText("Its own model").waitFor();
});

browserTest("the widget's page gives a script tag, and signing code whose token the server accepts", async () => {
  const { server, page } = await startDashboard();
  await page.goto("/install");
  await page.getByText("Email verification is off").waitFor();
  await expectPresentable(page, "install-empty");
  await page.getByLabel("Allowed sites").fill("https://shop.example/cart");
  await button(page, "Save sites").click();
  expect(await errorAt(page.getByLabel("Allowed sites"))).toContain("with no path");
  await page.getByLabel("Allowed sites").fill("https://shop.example/");
  await button(page, "Save sites").click();
  await page.getByText("1 site").waitFor();

  await page.getByLabel("Title").fill("Fern & Moss");
  await page.getByLabel("Colour", { exact: true }).fill("#facc15");
  await page.getByLabel("Left", { exact: true }).check();
  await button(page, "Save appearance").click();
  await page.getByText("Appearance saved").waitFor();
  const { public_id, widget } = (await server.request("GET", "/agents/default")).body;
  expect(widget).toEqual({
    allowed_origins: ["https://shop.example"],
    name: "Fern & Moss",
    color: "#facc15",
    position: "left",
    greeting: null,
  });
  const code = (name) => page.getByRole("figure", { name }).locator("pre").textContent();
  expect(await code("Script tag")).toBe(
    `<script async src="${server.url}/widget.js" data-agent="${public_id}"></script>`,
  );

  await button(page, "Create secret").click();
  const secret = await page.getByLabel("Secret", { exact: true }).inputValue();
  await button(page, "Done").click();
  await page.getByText("Code that signs a customer in").click();
  const program = `const user = { id: 7, email: "kim@example.com" };\n${await code("Signing code")}\nconsole.log(token);`;
  const env = { SPLICEBOX_WIDGET_SECRET: secret };
  const token = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    env,
    encoding: "utf8",
  }).trim();
  const { visitor } = await readHostToken(
    server.services,
    await currentWorkspace(server.services, server.workspaceId),
    token,
  );
  expect(visitor).toMatchObject({ id: "7", email: "kim@example.com", verified: true });
  await expectPresentable(page, "install");
});

browserTest("a viewer sees the set-up and has no control that changes it", async () => {
  const { server } = await startDashboard();
  await server.request("POST", "/knowledge", { kind: "text", name: "Returns", text: "Returns are free." });
  await server.request("POST", "/screens", { name: "checkout", routes: ["/checkout"] });
  await server.request("POST", "/events", { name: "show_plants", description: "Filters the catalogue." });
  await server.request("PUT", "/secrets/SHOP_KEY", { value: "s3cret-value", hosts: ["api.shop.example"] });
  const page = await joinAs(server, "viewer");
  const changing = /^(?:New|Add|Save|Delete|Remove|Replace|Create|Invite|Test|Connect|Disconnect|Actions for)\b/;

  for (const [address, seen, opens] of [
    ["/knowledge", "Returns", true],
    ["/screens", "checkout", true],
    ["/events/webhooks", "show_plants", true],
    ["/agents", "Instructions"],
    ["/install", "Allowed sites"],
    ["/channels/voice", "Account SID"],
    ["/secrets", "SHOP_KEY"],
    ["/members", "Ada Moss"],
    ["/settings", "Workspace name"],
  ]) {
    await page.goto(address);
    const main = page.getByRole("main");
    await main.getByText(seen, { exact: true }).waitFor();
    if (opens) {
      await button(main, seen).click();
      await page.getByRole("dialog").getByRole("textbox").first().waitFor();
    }
    expect(await main.getByRole("button", { name: changing, disabled: false }).allInnerTexts(), address).toEqual([]);
    expect(await main.locator(":is(input, textarea, select):enabled:not([name=text])").count(), address).toBe(0);
  }

  await page.goto("/keys");
  await button(page, "New key").click();
  expect(await page.getByRole("radio").count()).toBe(1);
  expect(await page.getByLabel("Viewer").isChecked()).toBe(true);
});

browserTest("a failing model is named on Home, and its page shows why until a test passes", async () => {
  const { server, page } = await startDashboard();
  const scripted = await startModel([{ status: 401 }, { status: 401 }, ...CONNECTION_TEST]);
  const model = { provider: "openai-compatible", name: "scripted", base_url: scripted.config.baseUrl };
  await server.request("PATCH", "/agents/default", { model });
  const chat = await converse(server);
  for (const text of ["Tell me about yourself", "What else is there to know?"]) await chat.say(text);
  await page.goto("/");
  await page.getByText("answered 401: Scripted failure.").waitFor();
  await expectPresentable(page, "home-model-failing");
  await page.getByRole("link", { name: "Check the model" }).click();
  await page.getByText("Failing", { exact: true }).waitFor();
  await expectPresentable(page, "agents-model-failing");
  await button(page, "Test connection").click();
  await page.getByText("Its own model").waitFor();

  await page.getByLabel("Reasoning effort").selectOption("low");
  await page.getByLabel("Seconds of silence").fill("40");
  await button(page, "Save model").click();
  await page.getByText("Model saved").waitFor();
  expect((await server.request("GET", "/agents/default")).body.model).toMatchObject({
    effort: "low",
    silence_seconds: 40,
  });
});
