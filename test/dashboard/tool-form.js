import { button } from "./dashboard.js";

export const field = (within, label) => within.getByLabel(label, { exact: true });
export const testPane = (page) => page.getByRole("region", { name: "Test" });

/** One of the answers to "Who may use this tool?". */
export const answer = (within, access) => within.locator(`[type="radio"][value="${access}"]`);

export async function fillIn(within, values) {
  for (const [label, value] of Object.entries(values)) await field(within, label).first().fill(value);
}

export async function openSection(page, title) {
  await page.locator("summary", { hasText: title }).click();
}

export async function chooseAction(page, tool, action) {
  await button(page, `Actions for ${tool}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}

export async function save(page, name = "Save") {
  await button(page, name).click();
  await page.getByText("All changes saved").waitFor();
}

/** All that the control's notes say. */
export async function notesOf(control) {
  return control.evaluate((input) => document.getElementById(input.getAttribute("aria-describedby")).textContent);
}

export function orderTool(origin, more) {
  return {
    name: "get_order",
    description: "Look up the status and delivery date of one of the customer's orders.",
    url: `${origin}/orders/{order_id}`,
    parameters: [{ name: "order_id", description: "The order number, like ORD-4821" }],
    ...more,
  };
}
