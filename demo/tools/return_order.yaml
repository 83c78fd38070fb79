# A write with business rules. Code reads the order, works out the refund, and leaves a large one to the team.
name: return_order
display_name: Return an order
description: Send back a delivered order and get it refunded.
method: POST
url: http://${DEMO_SHOP_HOST}/api/orders/{order_id}/return
auth: { type: hmac, secret: "{{secret.DEMO_SIGNING_KEY}}" }
verified_only: true
forward_identity: true
parameters:
  - { name: order_id, description: "The order number, like ORD-1234", choices: { tool: list_purchases } }
  - { name: refund_cents, type: integer, location: body, value: "sum(order.items.map(plant, plant.price_cents))" }
lookups:
  order: { tool: get_order, arguments: { order_id: args.order_id } }
rules:
  - require: "order.status != 'returned'"
    message: This order has already been returned.
  - require: "order.status == 'delivered'"
    message: An order can be returned once it has been delivered.
  # The date is counted from its midnight, so this takes in the whole 30th day.
  - require: "days_since(order.delivery_date) < 31"
    message: Returns close 30 days after delivery.
  - require: "args.refund_cents <= 10000"
    message: Our team checks every refund over €100.
    otherwise: team
confirm_details:
  - { label: Plants, value: "order.items.map(plant, plant.name)" }
  - { label: Refund, value: args.refund_cents, format: money_minor, currency: EUR }
response_path: return
card:
  title: return.id
  subtitle: return.order_id
  metric: { label: Refund, value: { path: return.refund_cents, format: money_minor, currency: EUR } }
examples:
  - I want to return my order
  - Please refund my order
  - Ich möchte meine Bestellung zurückgeben
translations:
  de:
    Return an order: Bestellung zurückgeben
    order_id: Bestellung
    Plants: Pflanzen
    Refund: Erstattung
    This order has already been returned.: Diese Bestellung wurde bereits zurückgegeben.
    An order can be returned once it has been delivered.: Eine Rückgabe ist erst nach der Zustellung möglich.
    Returns close 30 days after delivery.: Die Rückgabefrist endet 30 Tage nach der Zustellung.
    Our team checks every refund over €100.: Erstattungen über 100 € prüft unser Team.
