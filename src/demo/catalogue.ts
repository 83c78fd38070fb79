import { type Context, Hono } from "hono";
import { FEATURES, PLANTS, type Plant, pictureOf } from "./stock.js";

/** Words that tell no plant from another. */
const STOP_WORDS = new Set(
  wordsOf(`a an the any some something anything one all my our your me i you that which is are it do have for in with
    to of and or on s good best suitable plant plants houseplant houseplants indoor price prices cost costs buy sell stock
    ein eine einen der die das den mein meine etwas alle für fürs im mit und oder ist sind gut pflanze pflanzen
    zimmerpflanze zimmerpflanzen preis kostet kaufen`),
);

export function catalogueRoutes(): Hono {
  return new Hono().get("/plants", (c) => {
    const language = languageOf(c);
    const wanted = wordsOf(c.req.query("q") ?? "").filter((word) => !STOP_WORDS.has(word));
    const plants = PLANTS.filter((plant) => hasEvery(wanted, plant)).map((plant) => {
      const { sku, text, features, priceCents, inStock } = plant;
      const { name, care, otherNames } = text[language];
      return {
        sku,
        name,
        also_called: otherNames,
        care,
        features: features.map((feature) => FEATURES[feature][language][0]),
        image: new URL(pictureOf(plant), c.req.url).href,
        price_cents: priceCents,
        in_stock: inStock > 0,
        stock_count: inStock,
      };
    });
    c.header("Cache-Control", "max-age=60");
    return c.json({ plants });
  });
}

/** Whether each word is among the plant's names or features, in either language. */
function hasEvery(wanted: string[], { sku, text, features }: Plant): boolean {
  const names = Object.values(text).flatMap(({ name, otherNames }) => [name, ...otherNames]);
  const known = wordsOf([sku, ...names, ...features.flatMap((one) => Object.values(FEATURES[one]).flat())].join(" "));
  return wanted.every((word) => known.some((other) => isFormOf(word, other)));
}

function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/\b(?:non|not)[ -]?(?:toxic|poisonous)/g, "nontoxic")
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/** "ferns" is a form of "fern", and "Farne" of "Farn". */
function isFormOf(word: string, known: string): boolean {
  return word.startsWith(known) && /^(?:e?s|e?n|e)?$/.test(word.slice(known.length));
}

export function languageOf(c: Context): "en" | "de" {
  return c.req.query("lang") === "de" ? "de" : "en";
}
