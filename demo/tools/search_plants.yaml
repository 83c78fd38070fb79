# A public search in two languages. Its answers may be cached, and a result fires an event for the page.
name: search_plants
display_name: Plant search
description: Search the plants that the shop sells, with their prices and whether they are in stock.
url: http://${DEMO_SHOP_HOST}/api/plants
auth: { type: hmac, secret: "{{secret.DEMO_SIGNING_KEY}}" }
verified_only: false
parameters:
  - { name: q, required: true, description: The kind of plant to search for }
languages: [en, de]
language_param: lang
response_path: plants
response_description: Prices are in euro cents.
cache_answers: true
emits_event: plants_found
card:
  title: heading
  items:
    path: plants
    title: name
    subtitle: care
    image: image
    value: { path: price_cents, format: money_minor, currency: EUR }
examples:
  - Do you sell palms?
  - Do you have any succulents?
  - How much is an olive tree?
  - I'm looking for a plant for a dark room
  - Verkauft ihr Palmen?
  - Habt ihr Sukkulenten?
