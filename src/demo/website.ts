import type { ScreenDefinition } from "../api/screens.js";

// What the demo sets on a server besides its project folder.

export const SHOP_NAME = "Fern & Frond";

export const WIDGET = { name: SHOP_NAME, color: "#1f5c40" };

function productScreen(name: string, route: string, message: string): ScreenDefinition {
  const rule = { tool: "search_plants", delay_seconds: 3, arguments: { q: { page: "plant" } }, message };
  return { name, routes: [route], proactive: [rule] };
}

export const SCREENS = [
  productScreen("product", "/plants/:sku", "Thinking about this one? Ask me about watering, pets or delivery."),
  productScreen("produkt", "/de/plants/:sku", "Gefällt Ihnen diese Pflanze? Ich suche Ihnen gern noch weitere heraus."),
];
