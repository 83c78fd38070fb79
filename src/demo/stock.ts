export interface Plant {
  sku: string;
  priceCents: number;
  inStock: number;
  /** `tags` are further words that a search finds the plant by. */
  text: Record<"en" | "de", { name: string; care: string; tags: string }>;
}

type Wording = [name: string, care: string, tags: string];

function plant(sku: string, priceCents: number, inStock: number, en: Wording, de: Wording): Plant {
  const wording = ([name, care, tags]: Wording): Plant["text"]["en"] => ({ name, care, tags });
  return { sku, priceCents, inStock, text: { en: wording(en), de: wording(de) } };
}

export const PLANTS: Plant[] = [
  plant(
    "PL-101",
    1850,
    14,
    ["Boston fern", "Shade and damp air", "pet safe cat dog bathroom hanging"],
    ["Schwertfarn", "Schatten und feuchte Luft", "farn ungiftig katze hund bad"],
  ),
  plant(
    "PL-102",
    1400,
    6,
    ["Maidenhair fern", "Never let it dry out", "pet safe cat dog bathroom small"],
    ["Frauenhaarfarn", "Nie austrocknen lassen", "farn ungiftig katze hund bad klein"],
  ),
  plant(
    "PL-103",
    2200,
    3,
    ["Bird's nest fern", "Copes with low light", "pet safe cat dog shade"],
    ["Nestfarn", "Kommt mit wenig Licht aus", "farn ungiftig katze hund schatten"],
  ),
  plant(
    "PL-201",
    3900,
    9,
    ["Monstera", "Bright, indirect light", "large big climbing swiss cheese"],
    ["Fensterblatt", "Hell, ohne direkte Sonne", "monstera groß kletternd"],
  ),
  plant(
    "PL-202",
    2400,
    21,
    ["Snake plant", "Water once a month", "easy beginner low light succulent"],
    ["Bogenhanf", "Einmal im Monat gießen", "pflegeleicht schatten sukkulente"],
  ),
  plant(
    "PL-301",
    1200,
    30,
    ["Golden barrel cactus", "Full sun, little water", "cacti easy small succulent"],
    ["Goldkugelkaktus", "Volle Sonne, wenig Wasser", "kaktus kakteen pflegeleicht klein sukkulente"],
  ),
  plant(
    "PL-401",
    2900,
    0,
    ["Moth orchid", "Soak once a week", "flower flowering gift pet safe"],
    ["Schmetterlingsorchidee", "Einmal pro Woche tauchen", "orchidee blüte geschenk ungiftig"],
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
