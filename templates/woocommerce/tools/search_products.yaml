# WooCommerce cannot leave hidden products out of a search, so this asks only for the matches that are not hidden.
name: search_products
description: Search the products that the shop sells, with their prices and stock.
url: ${WOOCOMMERCE_URL}/wp-json/wc/v3/products
auth:
  type: basic
  username: "{{secret.WOOCOMMERCE_CONSUMER_KEY}}"
  password: "{{secret.WOOCOMMERCE_CONSUMER_SECRET}}"
query_params: { status: publish, per_page: 8 }
verified_only: false
parameters:
  - { name: search, required: true, description: The product to search for }
  # The 0 keeps the list from being empty, which would mean every product.
  - name: include
    required: true
    value: "(['0'] + matches.filter(p, p.catalog_visibility in ['visible', 'search']).map(p, string(p.id))).join(',')"
lookups:
  matches: { tool: match_product_ids, arguments: { search: args.search } }
max_response_kb: 1024
response_fields: [name, price, on_sale, stock_status, short_description, permalink]
card:
  title: { text: Our products }
  items:
    title: name
    value: price
    badge: { path: stock_status, labels: { instock: In stock, outofstock: Sold out, onbackorder: On back order } }
    link: permalink
    image: images.0.src
examples:
  - Do you sell mugs?
  - How much is a teapot?
