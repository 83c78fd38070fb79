# The customer's own orders. The other order tools take their choices from it.
name: list_purchases
display_name: Purchase history
description: List everything that the customer has bought so far, newest first.
url: http://${DEMO_SHOP_HOST}/api/orders
auth: { type: hmac, secret: "{{secret.DEMO_SIGNING_KEY}}" }
verified_only: true
forward_identity: true
languages: [en, de]
language_param: lang
response_path: orders
card:
  title: { text: Your orders }
  items:
    path: orders
    title: id
    subtitle: contents
    value: { path: ordered_on, format: date }
    badge:
      path: status
      labels: { being packed: Being packed, shipped: Shipped, delivered: Delivered, returned: Returned }
examples:
  - Show me all my orders
  - What have I bought so far?
  - Zeig mir alle meine Bestellungen
translations:
  de:
    Purchase history: Bisherige Einkäufe
    Your orders: Ihre Bestellungen
    Being packed: Wird gepackt
    Shipped: Versandt
    Delivered: Zugestellt
    Returned: Zurückgegeben
