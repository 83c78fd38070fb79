# Only change_shipping_address reads this, for its rules. It finds no order that is somebody else's.
name: get_order_address
description: Read where an order will be sent, and how far its shipping has got.
channels: []
method: POST
url: ${SHOPIFY_URL}/admin/api/2026-10/graphql.json
auth:
  type: oauth2
  token_url: ${SHOPIFY_URL}/admin/oauth/access_token
  client_id: "{{secret.SHOPIFY_CLIENT_ID}}"
  client_secret: "{{secret.SHOPIFY_CLIENT_SECRET}}"
  token_header: X-Shopify-Access-Token
effect: read
parameters:
  - { name: order_number, required: true, pattern: "^#?[\\w-]+$", description: "The order number, like 1001" }
body_template:
  query: |
    query ($search: String!) {
      orders(first: 5, query: $search) {
        nodes {
          id
          name
          email
          cancelledAt
          displayFulfillmentStatus
          shippingAddress { formatted countryCodeV2 phone company }
        }
      }
    }
  variables:
    search: name:"{{args.order_number}}" AND email:"{{visitor.email}}"
error_paths: [errors]
response_path: data.orders.nodes
owner: { path: email, equals: "{{visitor.email}}" }
