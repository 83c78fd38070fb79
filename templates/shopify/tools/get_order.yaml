# Shopify would show any order to this app. The owner rule removes those placed under another email address.
name: get_order
description: Look up the status and tracking of one of the customer's orders by its number.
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
          name
          email
          createdAt
          cancelledAt
          displayFinancialStatus
          displayFulfillmentStatus
          statusPageUrl
          currentTotalPriceSet { presentmentMoney { amount currencyCode } }
          lineItems(first: 10) { nodes { name quantity } }
          fulfillments(first: 5) { displayStatus estimatedDeliveryAt trackingInfo(first: 3) { company number url } }
        }
      }
    }
  variables:
    search: name:"{{args.order_number}}" AND email:"{{visitor.email}}"
error_paths: [errors]
response_path: data.orders.nodes
owner: { path: email, equals: "{{visitor.email}}" }
card:
  title: data.orders.nodes.0.name
  subtitle:
    path: data.orders.nodes.0.displayFulfillmentStatus
    labels:
      UNFULFILLED: Not sent yet
      PARTIALLY_FULFILLED: Partly sent
      FULFILLED: Sent
      IN_PROGRESS: Being prepared
      ON_HOLD: On hold
      SCHEDULED: Scheduled
  link: data.orders.nodes.0.statusPageUrl
  metric:
    label: Total
    value:
      path: data.orders.nodes.0.currentTotalPriceSet.presentmentMoney.amount
      format: money
      currency: data.orders.nodes.0.currentTotalPriceSet.presentmentMoney.currencyCode
  items: { path: data.orders.nodes.0.lineItems.nodes, title: name, value: quantity }
examples:
  - Where is my order?
  - Has my parcel shipped yet?
