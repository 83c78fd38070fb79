# A public search in two languages. Its answers may be cached, and a result fires an event for the page.
name: search_plants
display_name: Plant search
description: Search the plants that the shop sells, by name or by need, with their prices and whether they are in stock.
url: http://${DEMO_SHOP_HOST}/api/plants
auth: { type: hmac, secret: "{{secret.DEMO_SIGNING_KEY}}" }
verified_only: false
parameters:
  - { name: q, required: true, description: "The plant to search for, by its name or by a need" }
languages: [en, de]
language_param: lang
response_path: plants
response_description: Prices are in euro cents.
cache_answers: true
emits_event: plants_found
card:
  title: { text: Plants in our shop }
  items:
    path: plants
    title: name
    subtitle: care
    image: image
    value: { path: price_cents, format: money_minor, currency: EUR }
    badge: { path: in_stock, labels: { true: In stock, false: Sold out } }
examples:
  - Do you sell palms?
  - Do you have any succulents?
  - How much is an olive tree?
  - I'm looking for a plant for a dark room
  - I need something that is safe for pets
  - Verkauft ihr Palmen?
  - Habt ihr Sukkulenten?
translations:
  de: { Plants in our shop: Pflanzen in unserem Laden, In stock: Auf Lager, Sold out: Ausverkauft }
