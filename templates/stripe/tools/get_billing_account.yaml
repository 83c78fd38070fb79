# The other tools take the customer's id from here, so no visitor can name somebody else's.
# Stripe matches the address with its letter case. When two customers share it, those tools end as not_found.
name: get_billing_account
description: Show the name and address that the customer is billed under.
url: ${STRIPE_URL}/v1/customers
auth: { type: bearer, token: "{{secret.STRIPE_API_KEY}}" }
headers: { Stripe-Version: 2026-12-16.endive }
query_params: { email: "{{visitor.email}}" }
response_path: data
owner: { path: email, equals: "{{visitor.email}}" }
response_fields: [id, name, email, address]
card:
  title: data.0.email
  subtitle: data.0.name
  badges: [data.0.address.line1, data.0.address.postal_code, data.0.address.city, data.0.address.country]
examples:
  - Which billing address do you have for me?
