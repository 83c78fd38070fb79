# A status is always sent, since Stripe would otherwise list drafts too.
name: list_invoices
description: List the customer's invoices, with their amounts and a link to view or pay each.
url: ${STRIPE_URL}/v1/invoices
auth: { type: bearer, token: "{{secret.STRIPE_API_KEY}}" }
headers: { Stripe-Version: 2026-12-16.endive }
query_params: { limit: 8 }
parameters:
  - { name: customer, from: { tool: get_billing_account, path: id, fill: true } }
  - { name: status, enum: [paid, open], default: paid, description: Unpaid invoices are open }
max_response_kb: 1024
response_description: >-
  Amounts are in the currency's smallest unit: hundredths for HUF, IDR, COP, PKR, ISK and UGX too, and whole units for
  MGA. Times are Unix seconds.
response_path: data
response_fields: [number, status, total, amount_due, currency, created, due_date, hosted_invoice_url]
card:
  title: { text: Your invoices }
  items:
    path: data
    title: number
    subtitle: { path: created, format: date }
    link: hosted_invoice_url
    value: { path: total, format: money_minor, currency: currency }
    badge:
      path: status
      labels: { draft: Draft, open: Not paid yet, paid: Paid, uncollectible: Not paid, void: Cancelled }
examples:
  - Can I see my invoices?
  - I need a receipt for last month.
