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
lookups:
  subscriptions: { tool: list_subscriptions }
rules:
  - require: "!subscriptions.exists(s, s.id == args.subscription_id && s.cancel_at_period_end)"
    message: This subscription is already cancelled, and will not renew.
  # Stripe itself refuses the next two.
  - require: "!subscriptions.exists(s, s.id == args.subscription_id && s.status == 'incomplete')"
    message: This subscription has not started. It ends by itself if its first payment is not made within 23 hours.
  - require: "!subscriptions.exists(s, s.id == args.subscription_id && s.schedule != null)"
    message: This subscription has planned changes, so only our team can cancel it. Please ask for a person.
confirm_details:
  - { label: Plan, value: "subscriptions.filter(s, s.id == args.subscription_id)[0].description" }
  - label: Current period ends
    value: "min(subscriptions.filter(s, s.id == args.subscription_id)[0].items.data.map(i, i.current_period_end))"
    format: date
body_format: form
body_template: { cancel_at_period_end: true }
confirm_text: Shall I cancel {{args.subscription_id}} at the end of the current period?
response_fields: [id, status, cancel_at_period_end, cancel_at]
card:
  title: { text: Your subscription }
  subtitle: id
  metric: { label: Ends, value: { path: cancel_at, format: date } }
  badges: [{ path: cancel_at_period_end, labels: { true: Will not renew, false: Renews } }]
examples:
  - I want to cancel my subscription.
  - Please stop my plan.
