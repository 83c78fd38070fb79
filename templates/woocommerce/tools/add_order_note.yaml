# The note is for the shop's staff. get_order is called first, so it can only land on the visitor's own order.
name: add_order_note
description: Pass a message or request about an order on to the shop's staff.
method: POST
url: ${WOOCOMMERCE_URL}/wp-json/wc/v3/orders/{order_id}/notes
auth:
  type: basic
  username: "{{secret.WOOCOMMERCE_CONSUMER_KEY}}"
  password: "{{secret.WOOCOMMERCE_CONSUMER_SECRET}}"
parameters:
  - { name: order_id, type: integer, description: "The order number, like 1001" }
  # WordPress shows a note as HTML.
  - { name: message, required: true, grounding: free, pattern: "^[^<>]+$", description: What to tell the staff }
lookups:
  order: { tool: get_order, arguments: { order_id: args.order_id } }
rules:
  # Staff do not see these orders in their list. A note on a cancelled or refunded order is fine.
  - require: "!(order.status in ['checkout-draft', 'auto-draft', 'trash'])"
    message: This order was never placed or has been deleted, so nobody would see a note on it.
confirm_details:
  - { label: Items, value: "order.line_items.map(line, line.name)" }
body_template:
  note: "From the customer, by chat: {{args.message}}"
  customer_note: false
confirm_text: Shall I add this to order {{args.order_id}}? "{{args.message}}"
response_fields: [id, date_created]
examples:
  - Please add a note to my order.
  - Can you tell the driver to leave it with my neighbour?
