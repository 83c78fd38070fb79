/** The settings of a new project. */
export const STARTER_SETTINGS = `agent:
  name: Assistant
  instructions: You help our customers. Be friendly and brief.
  # With no model, the built-in engine answers. A model's key goes in .env.
  # model: ollama/qwen3:4b-instruct

# The first is the primary language.
languages: [en]
`;

/** A new project that needs nothing of its owner's yet: it brings a small API of its own. */
export const STARTER: Record<string, string> = {
  "splicebox.yaml": `${STARTER_SETTINGS}
# Tools call public https:// addresses only, and the hosts listed here.
allow:
  - 127.0.0.1:4010
`,

  ".env.example": `# Where your API is.
API_URL=http://127.0.0.1:4010
# Signs each call. Your API checks calls with the same key.
API_SIGNING_KEY=
`,

  "tools/search_products.yaml": `# One HTTP call. Point it at your own API, or add another with: splicebox import curl
name: search_products
description: Search the products that we sell, with their prices.
url: \${API_URL}/products
auth: { type: hmac, secret: "{{secret.API_SIGNING_KEY}}" }
verified_only: false
parameters:
  - { name: q, required: true, description: The product to search for }
response_path: products
card:
  title: { text: Our products }
  items:
    path: products
    title: name
    value: { path: price, format: money, currency: EUR }
examples:
  - Do you sell mugs?
  - How much is a teapot?
`,

  "knowledge/faq.md": `# Common questions

## Opening hours

We are open Monday to Friday, from 9:00 to 17:00.

## Returns

You can return anything within 30 days for a full refund.
`,

  "checks/products.yaml": `# Run these with: splicebox check
- name: A question about a product is looked up
  mocks:
    search_products:
      body: { products: [{ name: Blue mug, price: 9.5 }] }
  turns:
    - say: Do you sell mugs?
      expect: { call: search_products, card: true }

- name: Opening hours come from the knowledge folder
  turns:
    - say: What are your opening hours?
      expect: { no_call: true, reply_contains: Monday }
`,

  "sample-api.mjs": `// Stands in for your API until tools/ points at the real one. Unlike yours, it does not check signatures.
import { createServer } from "node:http";

const port = Number(process.env.PORT ?? 4010);
const stock = [
  { name: "Blue mug", kind: "mug", price: 9.5 },
  { name: "Travel mug", kind: "mug", price: 18 },
  { name: "Glass teapot", kind: "teapot", price: 32 },
];

const server = createServer((request, response) => {
  const wanted = new URL(request.url, "http://localhost").searchParams.get("q")?.toLowerCase() ?? "";
  const products = stock.filter(({ kind }) => wanted.includes(kind));
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify({ products }));
});
server.listen(port, "127.0.0.1", () => console.log(\`The sample API is at http://127.0.0.1:\${server.address().port}\`));
`,
};
