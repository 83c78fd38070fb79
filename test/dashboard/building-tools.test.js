import { expect } from "vitest";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { button, expectPresentable, startDashboard } from "./dashboard.js";
import { answer, field, fillIn, openSection, save, testPane } from "./tool-form.js";

const MARKUP = '<img src=x onerror="document.title=1">';
const ORDER = {
  id: "Order 4821",
  status: "Shipped",
  total: 5400,
  tags: ["Express", "Gift wrap"],
  lines: [
    { name: "Boston fern", quantity: 2 },
    { name: MARKUP, quantity: 1 },
  ],
};

browserTest(
  "a pasted cURL command becomes a tested tool, whose card is mapped by clicking and shown in the Playground",
  async () => {
    const api = await startApi(({ url }) =>
      url === "/orders/4821" ? { json: { order: ORDER } } : { status: 500, body: MARKUP },
    );
    const { server, page } = await startDashboard();
    await page.goto("/tools");
    await page.getByText("No tools yet").waitFor();
    await expectPresentable(page, "tools-empty");
    await page.getByRole("link", { name: "New tool" }).click();
    await page.getByRole("link", { name: /cURL/ }).waitFor();
    await expectPresentable(page, "new-tool");
    await page.getByRole("link", { name: /cURL/ }).click();
    await field(page, "cURL command").fill("wget nothing");
    await button(page, "Continue").click();
    await page.getByRole("alert").getByText("This is not a cURL command").waitFor();
    await field(page, "cURL command").fill(
      `curl ${api.origin}/orders/4821 \\\n  -H 'Authorization: Bearer sk_live_pasted'`,
    );
    await button(page, "Continue").click();
    await fillIn(page, { "When should the assistant use it?": "Look up the status of one of the customer's orders." });

    const argument = testPane(page).getByRole("textbox").first();
    await argument.fill("1");
    await button(page, "Run test").click();
    await page.getByText("Failed while reading the response").waitFor();
    await argument.fill("4821");
    await button(page, "Run test").click();
    await page.getByText("It works").waitFor();
    expect(api.requests.at(-1).headers.authorization).toBe("Bearer sk_live_pasted");
    await page.getByRole("tab", { name: "Request" }).click();
    expect(await field(page, "Request").first().innerText()).toContain("Bearer [redacted]");

    await openSection(page, "Show the result as a card");
    for (const value of ["id Order 4821", "status Shipped", "total 5400", "0 Express"])
      await button(page, value).click();
    await field(page, "Figure format").selectOption("money_minor");
    await field(page, "Figure currency").fill("EUR");
    await field(page, "Place to fill").selectOption("items.title");
    await button(page, "name Boston fern").click();
    for (const text of ["€54.00", "Gift wrap", MARKUP]) await field(page, "Card preview").getByText(text).waitFor();
    expect(await page.locator("main img").count()).toBe(0);
    expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain("sk_live_pasted");
    await expectPresentable(page, "tool-form");
    await answer(page, "anyone").check();
    await save(page, "Create tool");

    const [tool] = (await server.request("GET", "/tools")).body.data;
    expect(tool.card).toEqual({
      title: "order.id",
      subtitle: "order.status",
      metric: { value: { path: "order.total", format: "money_minor", currency: "EUR" } },
      badges: ["order.tags"],
      items: { path: "order.lines", title: "name" },
    });
    expect(await page.content()).not.toContain("sk_live_pasted");
    await page.getByText("It works").waitFor();

    await page.getByRole("link", { name: "Try in the Playground" }).click();
    await page.getByLabel("Write as the visitor").fill("What is the status of my order 4821?");
    await page.keyboard.press("Enter");
    await page.locator(".sb-card", { hasText: "€54.00" }).first().waitFor();
    await page.getByRole("link", { name: "Home" }).click();
    await page.getByText("2 of 4 done").waitFor();
    await expectPresentable(page, "home");
  },
);

browserTest("an OAuth tool that starts a job is built by hand, and its test asks first", async () => {
  const api = await startApi(({ url }) => {
    if (url === "/token") return { json: { access_token: "issued-token", expires_in: 3600 } };
    return { json: url === "/jobs/7" ? { state: "ready", link: "report.pdf" } : { id: 7, state: "queued" } };
  });
  const { server, page } = await startDashboard();
  await page.goto("/tools/new-tool/form");
  await fillIn(page, { Name: "Start Report" });
  await button(page, "Create tool").click();
  await page.getByRole("alert").getByText("like get_order").waitFor();
  expect(await page.evaluate(() => document.activeElement.name)).toBe("name");
  await expectPresentable(page, "tool-errors");

  await fillIn(page, {
    Name: "start_report",
    "When should the assistant use it?": "Prepare the yearly report of an account.",
  });
  await field(page, "Method").selectOption("POST");
  await field(page, "URL").pressSequentially(`${api.origin}/reports/{year}`);
  await field(field(page, "Parameter year"), "Type").selectOption("integer");
  await field(page, "Kind of authentication").selectOption("oauth2");
  await fillIn(page, { "Token URL": `${api.origin}/token`, "Client ID": "shop", "Client secret": "client-secret-1" });
  await openSection(page, "How the API responds");
  await page.getByLabel("It starts a job").check();
  await fillIn(page, {
    "Path to the job's id": "id",
    "Path to its status": "state",
    "URL to poll": `${api.origin}/jobs/{value}`,
    "Statuses that mean done": "ready, done",
  });
  await answer(page, "anyone").check();
  await save(page, "Create tool");

  await field(testPane(page), "year").fill("2026");
  await button(page, "Run for real").click();
  await button(page, "Cancel").click();
  expect(api.requests).toEqual([]);
  await button(page, "Run for real").click();
  await button(page, "Send the request").click();
  await field(page, "Response").getByText("report.pdf").waitFor();
  expect(api.requests.map(({ method, url }) => `${method} ${url}`)).toEqual([
    "POST /token",
    "POST /reports/2026",
    "GET /jobs/7",
  ]);
  expect(api.requests[0].body).toContain("client_secret=client-secret-1");
  expect(await field(page, "Client secret").inputValue()).toBe("");
  expect((await server.request("GET", "/tools/start_report")).body.job.done).toEqual(["ready", "done"]);
  await openSection(page, "Access and channels");
  await expectPresentable(page, "tool-job");
});

browserTest("three operations are imported from a document of a thousand", async () => {
  const { server, page } = await startDashboard();
  const operation = (n) => ({
    get: { operationId: `getThing${n}`, summary: `Read the thing numbered ${n}.`, responses: {} },
  });
  const document = {
    openapi: "3.0.3",
    info: { title: "Things", version: "1" },
    servers: [{ url: "https://api.things.example" }],
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths: Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`/things/t${n}x`, operation(n)])),
  };
  await page.goto("/tools/new-tool/openapi");
  await field(page, "Or paste the document").fill("not a document");
  await button(page, "Continue").click();
  await page.getByRole("alert").waitFor();
  await field(page, "OpenAPI file").setInputFiles({
    name: "things.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(document)),
  });
  await button(page, "Continue").click();
  await page.getByText("1,000 operations").waitFor();
  await expectPresentable(page, "openapi-picker");
  for (const n of [3, 500, 999]) {
    await field(page, "Search operations").fill(`/t${n}x`);
    await page.getByRole("checkbox").check();
  }
  await button(page, "Continue").click();
  await page.getByLabel("New secret").waitFor();
  await button(page, "Add 3 tools").click();
  await page.getByRole("alert").getByText("Type this secret's value").waitFor();
  await page.getByLabel("New secret").fill("things-token");
  await field(page, "Who may use the rest?").selectOption("anyone");
  await field(page, "Name").nth(1).fill("Bad name");
  await button(page, "Add 3 tools").click();
  await page.getByRole("group", { name: /t500x/ }).getByRole("alert").waitFor();
  await expectPresentable(page, "openapi-review");
  await field(page, "Name").nth(1).fill("middle_thing");
  // A step back and forth keeps the ticks, the new name and the secret, and leaving asks first.
  await button(page, "Back").click();
  await page.getByRole("link", { name: "Home" }).click();
  await button(page, "Keep editing").click();
  await button(page, "Continue").click();
  await button(page, "Add 3 tools").click();
  await page.getByRole("link", { name: "Middle thing" }).waitFor();

  const urls = (await server.request("GET", "/tools")).body.data.map(({ url }) => url).sort();
  expect(urls).toEqual([3, 500, 999].map((n) => `https://api.things.example/things/t${n}x`));
  expect((await server.request("GET", "/secrets")).body.data).toMatchObject([{ hosts: ["api.things.example"] }]);
});

browserTest("a template of one tool opens in the form, and a vendor's set is saved whole", async () => {
  const { server, page } = await startDashboard();
  const templates = (await server.request("GET", "/templates")).body.data;
  async function choose(title) {
    await page.goto("/tools/new-tool/template");
    await page.getByRole("button", { name: title }).click();
    await page.getByRole("dialog").waitFor();
    for (const input of await page.getByRole("dialog").getByRole("textbox").all())
      await input.fill(await input.getAttribute("placeholder"));
    await button(page, "Continue").click();
    await page.getByLabel("New secret").first().waitFor();
    for (const input of await page.getByLabel("New secret").all()) await input.fill("a-long-enough-secret-value");
  }

  await choose(/^Look something up/);
  await save(page, "Create tool");
  await choose(/^Shopify/);
  await button(page, "Back").click();
  await button(page, "Continue").click();
  const add = page.getByRole("button", { name: /^Add \d+ tools/ });
  await add.click();
  await page.getByRole("alert").getByText("There is already a tool named get_order").waitFor();
  await expectPresentable(page, "template-review");
  // Other tools of the set check ownership through some of these.
  for (const input of await field(page, "Name").all()) await input.fill(`shop_${await input.inputValue()}`);
  await add.click();
  await page.getByRole("table").waitFor();
  const shopify = templates.find(({ name }) => name === "shopify").tools.map(({ name }) => `shop_${name}`);
  const saved = (await server.request("GET", "/tools")).body.data.map(({ name }) => name);
  expect(saved.sort()).toEqual(["get_order", ...shopify].sort());
});
