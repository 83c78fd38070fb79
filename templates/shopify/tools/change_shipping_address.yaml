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
  - { name: order_id, from: { tool: get_changeable_order, path: id, fill: true } }
  - { name: first_name, required: true, description: The recipient's first name }
  - { name: last_name, required: true, description: The recipient's last name }
  - { name: street, required: true, description: The street and house number }
  - { name: apartment, description: The apartment or suite }
  - { name: city, required: true }
  - { name: postcode, required: true }
  - { name: province, grounding: free, pattern: "^[A-Z\\d]{1,5}$", description: "The state's code, like ON" }
  - { name: country, required: true, grounding: free, pattern: "^[A-Z]{2}$", description: "Two letters, like DE" }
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
        address2: "{{args.apartment}}"
        city: "{{args.city}}"
        zip: "{{args.postcode}}"
        provinceCode: "{{args.province}}"
        countryCode: "{{args.country}}"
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
