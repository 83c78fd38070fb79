name: change_shipping_address
description: Change the address that one of the customer's orders will be sent to.
method: POST
url: ${SHOPIFY_URL}/admin/api/2026-10/graphql.json
auth:
  type: oauth2
  token_url: ${SHOPIFY_URL}/admin/oauth/access_token
  client_id: "{{secret.SHOPIFY_CLIENT_ID}}"
  client_secret: "{{secret.SHOPIFY_CLIENT_SECRET}}"
  token_header: X-Shopify-Access-Token
parameters:
  - { name: order_number, required: true, pattern: "^#?[\\w-]+$", description: "The order number, like 1001" }
  - { name: order_id, from: { tool: get_order_address, path: id, fill: true } }
  - { name: first_name, required: true, description: The recipient's first name }
  - { name: last_name, required: true, description: The recipient's last name }
  - { name: street, required: true, description: The street and house number }
  - { name: apartment, description: The apartment or suite }
  - { name: city, required: true }
  - { name: postcode, required: true }
  - { name: province, grounding: free, pattern: "^[A-Z\\d]{1,5}$", description: "The state's code, like ON" }
  - { name: country, required: true, grounding: free, pattern: "^[A-Z]{2}$", description: "Two letters, like DE" }
  # Shopify may erase a field that is left out, so these two are sent again as they are.
  - { name: phone, value: "orders[0].shippingAddress.phone" }
  - { name: company, value: "orders[0].shippingAddress.company" }
lookups:
  orders: { tool: get_order_address, arguments: { order_number: args.order_number } }
rules:
  - require: "orders[0].cancelledAt == null"
    message: This order was cancelled.
  - require: "orders[0].shippingAddress != null && orders[0].displayFulfillmentStatus != 'FULFILLMENT_NOT_REQUIRED'"
    message: This order is not being shipped, so it has no address to change.
  - require: "orders[0].displayFulfillmentStatus != 'FULFILLED'"
    message: This order has been shipped, so its address can no longer be changed.
  # ON_HOLD, SCHEDULED and REQUEST_DECLINED can describe the rest of an order that is partly shipped.
  - require: "orders[0].displayFulfillmentStatus in ['UNFULFILLED', 'OPEN', 'RESTOCKED']"
    message: We may already have started to ship this order.
    otherwise: team
  # The shipping cost and the tax were worked out for the first country.
  - require: "args.country == orders[0].shippingAddress.countryCodeV2"
    message: The new address is in another country.
    otherwise: team
confirm_details:
  - { label: Old address, value: "orders[0].shippingAddress.formatted" }
body_template:
  query: |
    mutation ($input: OrderInput!) {
      orderUpdate(input: $input) {
        order { name shippingAddress { formatted } }
        userErrors { field message }
      }
    }
  variables:
    input:
      id: "{{args.order_id}}"
      shippingAddress:
        firstName: "{{args.first_name}}"
        lastName: "{{args.last_name}}"
        address1: "{{args.street}}"
        # It may also keep a field that is left out. Empty text clears the old apartment.
        address2: "{{args.apartment|}}"
        city: "{{args.city}}"
        zip: "{{args.postcode}}"
        provinceCode: "{{args.province}}"
        countryCode: "{{args.country}}"
        phone: "{{args.phone}}"
        company: "{{args.company}}"
    # GraphQL ignores a variable that it does not use. Placing the number here keeps it out of the URL.
    orderNumber: "{{args.order_number}}"
confirm_text: >-
  Shall I send order {{args.order_number}} to {{args.first_name}} {{args.last_name}}, {{args.street}}
  {{args.apartment|}}, {{args.postcode}} {{args.city}} {{args.province|}}, {{args.country}}?
error_paths: [errors, data.orderUpdate.userErrors]
response_path: data.orderUpdate.order
card: { title: data.orderUpdate.order.name, badges: [data.orderUpdate.order.shippingAddress.formatted] }
examples:
  - I gave the wrong address.
  - Can you send my order somewhere else?
