import { type Context, Hono } from "hono";
import { PLANTS, pictureOf } from "./stock.js";

const HEADINGS = { en: "Plants in our shop", de: "Pflanzen in unserem Laden" };

export function catalogueRoutes(): Hono {
  return new Hono().get("/plants", (c) => {
    const language = languageOf(c);
    const wanted = wordsOf(c.req.query("q") ?? "").filter(
      (word) => word.length > 2 && !/^(?:plant|pflanze)/.test(word),
    );
    const matches = PLANTS.map((plant) => {
      const known = wordsOf(`${plant.text[language].name} ${plant.text[language].tags}`);
      return { plant, score: wanted.filter((word) => known.some((other) => isFormOf(word, other))).length };
    });
    const best = Math.max(wanted.length > 0 ? 1 : 0, ...matches.map(({ score }) => score));
    const plants = matches
      .filter(({ score }) => score === best)
      .map(({ plant: { sku, text, priceCents, inStock } }) => {
        const { name, care } = text[language];
        const image = new URL(pictureOf({ sku }), c.req.url).href;
        return { sku, name, care, image, price_cents: priceCents, in_stock: inStock };
      });
    c.header("Cache-Control", "max-age=60");
    return c.json({ heading: plants.length > 0 ? HEADINGS[language] : null, plants });
  });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** "ferns" is a form of "fern", and "Farne" of "Farn". */
function isFormOf(word: string, known: string): boolean {
  return word.startsWith(known) && /^(?:e?s|e?n|e)?$/.test(word.slice(known.length));
}

export function languageOf(c: Context): "en" | "de" {
  return c.req.query("lang") === "de" ? "de" : "en";
}
