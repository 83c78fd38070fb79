# change_shipping_address takes its order from here, so it cannot reach one that has shipped or is somebody else's.
name: get_changeable_order
description: Check whether it is still possible to amend an order. An empty result means that it is too late.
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
      orders(first: 5, query: $search) { nodes { id name email } }
    }
  variables:
    search: name:"{{args.order_number}}" AND email:"{{visitor.email}}" AND status:open AND fulfillment_status:unshipped
error_paths: [errors]
response_path: data.orders.nodes
owner: { path: email, equals: "{{visitor.email}}" }
examples:
  - Is it too late to amend my order?
