# The search also finds joada@example.com for ada@example.com. The owner rule removes such orders.
name: list_orders
description: List the customer's recent purchases, newest first.
url: ${WOOCOMMERCE_URL}/wp-json/wc/v3/orders
auth:
  type: basic
  username: "{{secret.WOOCOMMERCE_CONSUMER_KEY}}"
  password: "{{secret.WOOCOMMERCE_CONSUMER_SECRET}}"
query_params: { search: "{{visitor.email}}", per_page: 10 }
owner: { path: billing.email, equals: "{{visitor.email}}" }
max_response_kb: 1024
response_fields: [number, status, date_created, total, currency]
card:
  title: { text: Your orders }
  items:
    title: number
    subtitle: { path: date_created, format: date }
    value: { path: total, format: money, currency: currency }
    badge:
      path: status
      labels:
        pending: Waiting for payment
        processing: Being prepared
        on-hold: On hold
        completed: Completed
        cancelled: Cancelled
        refunded: Refunded
        failed: Payment failed
examples:
  - Show me all my orders.
  - What have I bought recently?
