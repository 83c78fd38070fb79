# Only search_products reads this. Without the fixed status, WooCommerce would also list drafts and private products.
name: match_product_ids
description: Find the ids of the published products that match some words, and whether each is hidden.
channels: []
url: ${WOOCOMMERCE_URL}/wp-json/wc/v3/products
auth:
  type: basic
  username: "{{secret.WOOCOMMERCE_CONSUMER_KEY}}"
  password: "{{secret.WOOCOMMERCE_CONSUMER_SECRET}}"
query_params: { status: publish, per_page: 100, _fields: "id,catalog_visibility" }
verified_only: false
parameters:
  - { name: search, required: true, description: The product to search for }
response_fields: [id, catalog_visibility]
