# A partner's API, behind OAuth client credentials.
name: get_gift_card
display_name: Gift card balance
description: Check the balance that is left on a gift card.
url: http://${DEMO_SHOP_HOST}/partner/gift-cards/{code}
auth:
  type: oauth2
  token_url: http://${DEMO_SHOP_HOST}/partner/token
  client_id: plant-shop
  client_secret: "{{secret.DEMO_CLIENT_SECRET}}"
verified_only: false
parameters:
  - { name: code, description: "The gift card's code, like GC-1234" }
response_description: The balance is in euro cents.
card:
  title: code
  subtitle: { path: status, labels: { active: Active, used up: Used up } }
  metric: { label: Balance, value: { path: balance_cents, format: money_minor, currency: EUR } }
examples:
  - How much is left on my voucher?
  - Wie viel Guthaben ist auf meinem Gutschein?
translations:
  de: { Balance: Guthaben, Active: Gültig, Used up: Aufgebraucht }
