name: list_subscriptions
description: Show which plans the customer is subscribed to, their price and when they renew.
url: ${STRIPE_URL}/v1/subscriptions
auth: { type: bearer, token: "{{secret.STRIPE_API_KEY}}" }
headers: { Stripe-Version: 2026-12-16.endive }
parameters:
  - { name: customer, from: { tool: get_billing_account, path: id, fill: true } }
response_description: >-
  Amounts are in the currency's smallest unit: hundredths for HUF, IDR, COP, PKR, ISK and UGX too, and whole units for
  MGA. Times are Unix seconds.
response_path: data
response_fields:
  - id
  - status
  - description
  - cancel_at_period_end
  - schedule
  - items.data.current_period_end
  - items.data.price.unit_amount
  - items.data.price.currency
  - items.data.price.recurring.interval
card:
  title: { text: Your subscriptions }
  metric: { label: Period ends, value: { path: data.0.items.data.0.current_period_end, format: date } }
  items:
    path: data
    title: id
    subtitle:
      path: status
      labels:
        active: Active
        trialing: On trial
        past_due: Payment overdue
        unpaid: Not paid
        incomplete: First payment open
        paused: Paused
    badge: { path: cancel_at_period_end, labels: { true: Will not renew, false: "" } }
    value: { path: items.data.0.price.unit_amount, format: money_minor, currency: currency }
examples:
  - When does my subscription renew?
  - Which plan am I on?
