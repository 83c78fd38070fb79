# For verified customers only. The shop reads whose order it may show from the identity token.
name: get_order
display_name: Order lookup
description: Look up the status and delivery date of one of the customer's orders.
url: http://${DEMO_SHOP_HOST}/api/orders/{order_id}
auth: { type: hmac, secret: "{{secret.DEMO_SIGNING_KEY}}" }
verified_only: true
forward_identity: true
parameters:
  - { name: order_id, description: "The order number, like ORD-1234", choices: { tool: list_purchases } }
languages: [en, de]
language_param: lang
response_path: order
card:
  title: order.id
  subtitle:
    path: order.status
    labels: { being packed: Being packed, shipped: Shipped, delivered: Delivered, returned: Returned }
  metric: { label: Delivery, value: { path: order.delivery_date, format: date } }
  items:
    path: order.items
    title: name
    value: { path: price_cents, format: money_minor, currency: EUR }
examples:
  - Where is my order?
  - Has my parcel shipped yet?
  - Wo ist meine Bestellung?
translations:
  de:
    Order lookup: Bestellung suchen
    Delivery: Lieferung
    Being packed: Wird gepackt
    Shipped: Versandt
    Delivered: Zugestellt
    Returned: Zurückgegeben
