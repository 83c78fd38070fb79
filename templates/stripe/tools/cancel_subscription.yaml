# The subscription runs until the end of the period that is paid for, and nothing is refunded.
name: cancel_subscription
description: Cancel one of the customer's subscriptions, so that it does not renew.
method: POST
url: ${STRIPE_URL}/v1/subscriptions/{subscription_id}
auth: { type: bearer, token: "{{secret.STRIPE_API_KEY}}" }
headers: { Stripe-Version: 2026-12-16.endive }
parameters:
  - name: subscription_id
    description: The id that list_subscriptions gives
    from: { tool: list_subscriptions, path: id }
body_format: form
body_template: { cancel_at_period_end: true }
confirm_text: Shall I cancel {{args.subscription_id}} at the end of the current period?
response_fields: [id, status, cancel_at_period_end, cancel_at]
card: { title: id, metric: { label: Ends, value: { path: cancel_at, format: date } } }
examples:
  - I want to cancel my subscription.
  - Please stop my plan.
