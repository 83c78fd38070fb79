# WooCommerce would show any order to this key. The owner rule makes somebody else's look like one that does not exist.
name: get_order
description: Look up the status and contents of one of the customer's orders by its number.
url: ${WOOCOMMERCE_URL}/wp-json/wc/v3/orders/{order_id}
auth:
  type: basic
  username: "{{secret.WOOCOMMERCE_CONSUMER_KEY}}"
  password: "{{secret.WOOCOMMERCE_CONSUMER_SECRET}}"
parameters:
  - { name: order_id, type: integer, description: "The order number, like 1001" }
owner: { path: billing.email, equals: "{{visitor.email}}" }
response_fields: [id, number, status, date_created, total, currency, line_items.name, line_items.quantity, shipping]
card:
  title: number
  subtitle:
    path: status
    labels:
      pending: Waiting for payment
      processing: Being prepared
      on-hold: On hold
      completed: Completed
      cancelled: Cancelled
      refunded: Refunded
      failed: Payment failed
  metric: { label: Total, value: { path: total, format: money, currency: currency } }
  items: { path: line_items, title: name, value: quantity }
examples:
  - Where is my order?
  - Has my parcel shipped yet?
