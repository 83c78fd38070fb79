# The pattern keeps search syntax out of q, so that nobody can ask for drafts or unpublished products.
name: search_products
description: Search the products that the shop sells, with their prices.
method: POST
url: ${SHOPIFY_URL}/admin/api/2026-10/graphql.json
auth:
  type: oauth2
  token_url: ${SHOPIFY_URL}/admin/oauth/access_token
  client_id: "{{secret.SHOPIFY_CLIENT_ID}}"
  client_secret: "{{secret.SHOPIFY_CLIENT_SECRET}}"
  token_header: X-Shopify-Access-Token
effect: read
verified_only: false
parameters:
  - { name: q, required: true, pattern: '^[^():"\\]+$', description: The product to search for }
body_template:
  query: |
    query ($search: String!) {
      shop { name }
      products(first: 8, query: $search, sortKey: RELEVANCE) {
        nodes {
          title
          description(truncateAt: 300)
          onlineStoreUrl
          featuredMedia { preview { image { url } } }
          priceRangeV2 { minVariantPrice { amount currencyCode } }
        }
      }
    }
  variables:
    search: status:active AND published_status:published AND ({{args.q}})
error_paths: [errors]
response_path: data.products.nodes
card:
  title: data.shop.name
  items:
    path: data.products.nodes
    title: title
    link: onlineStoreUrl
    image: featuredMedia.preview.image.url
    value:
      path: priceRangeV2.minVariantPrice.amount
      format: money
      currency: priceRangeV2.minVariantPrice.currencyCode
examples:
  - Do you sell mugs?
  - How much is a teapot?
