# A slow job: the shop answers with an id, and Splicebox polls until the quote is ready.
name: get_bulk_quote
display_name: Bulk quote
description: Work out a quote for a large number of plants, for an office or an event.
method: POST
effect: read
url: http://${DEMO_SHOP_HOST}/api/quotes
auth: { type: hmac, secret: "{{secret.DEMO_SIGNING_KEY}}" }
verified_only: false
parameters:
  - { name: quantity, type: integer, minimum: 1, required: true, location: body, description: The number of plants }
job:
  id_path: id
  poll_url: http://${DEMO_SHOP_HOST}/api/quotes/{value}
  status_path: state
  done: ready
response_path: quote
response_description: The total is in euro cents.
card:
  title: id
  subtitle: quote.summary
  metric: { label: Total, value: { path: quote.total_cents, format: money_minor, currency: EUR } }
examples:
  - Can I get a quote for our office?
  - Ich brauche ein Angebot für unser Büro
