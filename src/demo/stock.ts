type Language = "en" | "de";

/** What a plant can be good for: the words that the shop shows, and further ones that a search finds it by. */
export const FEATURES = {
  lowLight: {
    en: ["Good for a dark room", "low light shade shady dim darker corner hallway little tolerant"],
    de: ["Gut für dunkle Räume", "dunkel dunkles zimmer raum ecke flur wenig licht schatten"],
  },
  sun: {
    en: ["Good for a sunny window", "sun full direct bright light windowsill room"],
    de: ["Gut für sonnige Fenster", "sonne sonnig hell fensterbank zimmer"],
  },
  bright: {
    en: ["Good for a bright room", "indirect light"],
    de: ["Gut für helle Räume", "hell zimmer raum"],
  },
  humid: {
    en: ["Good for a bathroom", "humid humidity damp room"],
    de: ["Gut fürs Bad", "badezimmer feucht"],
  },
  petSafe: {
    en: ["Safe for cats and dogs", "pet cat dog kitten puppy animal friendly nontoxic"],
    de: ["Ungiftig für Katzen und Hunde", "haustier katze hund sicher haustierfreundlich"],
  },
  easy: {
    en: ["Easy care, for beginners", "beginner low maintenance hardy"],
    de: ["Pflegeleicht, für Anfänger", "einfach robust"],
  },
  flowers: {
    en: ["Flowering, a good gift", "flower bloom blooming present"],
    de: ["Blühend, ein gutes Geschenk", "blüte blume"],
  },
  small: { en: ["Small", "little compact desk"], de: ["Klein", "schreibtisch"] },
  large: { en: ["Large", "big tall"], de: ["Groß", "hoch"] },
} satisfies Record<string, Record<Language, [shown: string, alsoFoundBy: string]>>;

export interface Plant {
  sku: string;
  priceCents: number;
  inStock: number;
  features: (keyof typeof FEATURES)[];
  text: Record<Language, { name: string; care: string; otherNames: string[] }>;
}

type Wording = [name: string, care: string, ...otherNames: string[]];

function plant(
  [sku, priceCents, inStock]: [string, number, number],
  features: Plant["features"],
  en: Wording,
  de: Wording,
): Plant {
  const wording = ([name, care, ...otherNames]: Wording): Plant["text"]["en"] => ({ name, care, otherNames });
  return { sku, priceCents, inStock, features, text: { en: wording(en), de: wording(de) } };
}

export const PLANTS: Plant[] = [
  plant(
    ["PL-101", 1850, 14],
    ["humid", "petSafe"],
    ["Boston fern", "Shade and damp air", "Nephrolepis", "hanging fern"],
    ["Schwertfarn", "Schatten und feuchte Luft", "Nephrolepis", "Farn"],
  ),
  plant(
    ["PL-102", 1400, 6],
    ["humid", "petSafe", "small"],
    ["Maidenhair fern", "Never let it dry out", "Adiantum"],
    ["Frauenhaarfarn", "Nie austrocknen lassen", "Adiantum", "Farn"],
  ),
  plant(
    ["PL-103", 2200, 3],
    ["lowLight", "humid", "petSafe"],
    ["Bird's nest fern", "Copes with low light", "Asplenium"],
    ["Nestfarn", "Kommt mit wenig Licht aus", "Asplenium", "Farn"],
  ),
  plant(
    ["PL-201", 3900, 9],
    ["bright", "large"],
    ["Monstera", "Bright, indirect light", "Monstera deliciosa", "Swiss cheese plant"],
    ["Fensterblatt", "Hell, ohne direkte Sonne", "Monstera deliciosa"],
  ),
  plant(
    ["PL-202", 2400, 21],
    ["lowLight", "easy"],
    ["Snake plant", "Water once a month", "Sansevieria", "succulent"],
    ["Bogenhanf", "Einmal im Monat gießen", "Sansevieria", "Sukkulente"],
  ),
  plant(
    ["PL-301", 1200, 30],
    ["sun", "easy", "small"],
    ["Golden barrel cactus", "Full sun, little water", "cacti", "succulent"],
    ["Goldkugelkaktus", "Volle Sonne, wenig Wasser", "Kaktus", "Kakteen", "Sukkulente"],
  ),
  plant(
    ["PL-401", 2900, 0],
    ["bright", "flowers", "petSafe"],
    ["Moth orchid", "Soak once a week", "Phalaenopsis"],
    ["Schmetterlingsorchidee", "Einmal pro Woche tauchen", "Phalaenopsis", "Orchidee"],
  ),
];

export function pictureOf({ sku }: Pick<Plant, "sku">): string {
  return `/static/art/${sku}.svg`;
}

/** The sample customer that the demo chat is signed in as. */
export const CUSTOMER = "ada@example.com";

/** Who can sign in to the storefront. */
export const CUSTOMERS = [
  { sub: "customer-1", name: "Ada", email: CUSTOMER },
  { sub: "customer-2", name: "Grace", email: "grace@example.com" },
];
export type Customer = (typeof CUSTOMERS)[number];

export const ORDERS = [
  { id: "ORD-4821", email: CUSTOMER, status: "shipped", arrivesInDays: 2, skus: ["PL-101", "PL-202"] },
  { id: "ORD-4790", email: CUSTOMER, status: "delivered", arrivesInDays: -9, skus: ["PL-301"] },
  { id: "ORD-4655", email: CUSTOMER, status: "delivered", arrivesInDays: -45, skus: ["PL-102"] },
  {
    id: "ORD-4802",
    email: CUSTOMER,
    status: "delivered",
    arrivesInDays: -3,
    skus: ["PL-101", "PL-103", "PL-201", "PL-401"],
  },
  { id: "ORD-5107", email: "grace@example.com", status: "being packed", arrivesInDays: 4, skus: ["PL-201"] },
];

export const GIFT_CARDS = [
  { code: "GC-7733", balanceCents: 2500, status: "active" },
  { code: "GC-1200", balanceCents: 0, status: "used up" },
];
