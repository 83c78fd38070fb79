# Your API reads who is asking from the X-Splice-Identity token, and answers 404 for somebody else's order.
# If it needs an email address and the token has only a phone number, it answers 403.
name: get_order
description: Look up the status and delivery date of one of the customer's orders.
url: ${API_URL}/orders/{order_id}
auth: { type: hmac, secret: "{{secret.API_SIGNING_KEY}}" }
verified_only: true
forward_identity: true
parameters:
  - { name: order_id, description: "The order number, like ORD-1234" }
response_path: order
card:
  title: order.id
  subtitle: order.status
  metric: { label: Delivery, value: { path: order.delivery_date, format: date } }
examples:
  - Where is my order?
  - Has my parcel shipped yet?
