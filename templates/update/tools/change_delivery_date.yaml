# Your API reads who is asking from the X-Splice-Identity token, and answers 404 for somebody else's order.
name: change_delivery_date
description: Move the delivery of one of the customer's orders to another day.
method: PATCH
url: ${API_URL}/orders/{order_id}
auth: { type: hmac, secret: "{{secret.API_SIGNING_KEY}}" }
verified_only: true
forward_identity: true
parameters:
  - { name: order_id, description: "The order number, like ORD-1234" }
  - { name: delivery_date, location: body, format: date, required: true, description: The new day of delivery }
confirm_text: Shall I move the delivery of {{args.order_id}} to {{args.delivery_date}}?
response_path: order
card:
  title: order.id
  subtitle: order.status
  metric: { label: Delivery, value: { path: order.delivery_date, format: date } }
examples:
  - Can you deliver my order on Friday instead?
  - I need to reschedule my delivery.
