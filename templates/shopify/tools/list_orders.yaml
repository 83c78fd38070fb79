# Shopify shows the last 60 days, unless the app also has read_all_orders.
name: list_orders
description: List the customer's recent purchases, newest first.
method: POST
url: ${SHOPIFY_URL}/admin/api/2026-10/graphql.json
auth:
  type: oauth2
  token_url: ${SHOPIFY_URL}/admin/oauth/access_token
  client_id: "{{secret.SHOPIFY_CLIENT_ID}}"
  client_secret: "{{secret.SHOPIFY_CLIENT_SECRET}}"
  token_header: X-Shopify-Access-Token
effect: read
body_template:
  query: |
    query ($search: String!) {
      orders(first: 10, query: $search, sortKey: CREATED_AT, reverse: true) {
        nodes { name email createdAt displayFulfillmentStatus statusPageUrl }
      }
    }
  variables:
    search: email:"{{visitor.email}}"
error_paths: [errors]
response_path: data.orders.nodes
owner: { path: email, equals: "{{visitor.email}}" }
card:
  title: { text: Your orders }
  items:
    path: data.orders.nodes
    title: name
    subtitle:
      path: displayFulfillmentStatus
      labels:
        UNFULFILLED: Not sent yet
        PARTIALLY_FULFILLED: Partly sent
        FULFILLED: Sent
        IN_PROGRESS: Being prepared
        ON_HOLD: On hold
        SCHEDULED: Scheduled
    link: statusPageUrl
    value: { path: createdAt, format: date }
examples:
  - Show me all my orders.
  - What have I bought recently?
