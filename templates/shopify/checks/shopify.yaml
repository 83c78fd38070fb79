- name: A customer sees their order
  as: ada@example.com
  mocks:
    get_order:
      body:
        {
          data: { orders: { nodes: [{ name: "#4821", email: ada@example.com, displayFulfillmentStatus: FULFILLED }] } },
        }
  turns:
    - say: Where is my order 4821?
      expect: { call: get_order, arguments: { order_number: "4821" }, card: true }

- name: A visitor who has not proven an address is asked to
  turns:
    - say: Where is my order 4821?
      expect: { verify: true }

- name: An order that has not shipped gets a new address after a yes
  as: ada@example.com
  mocks:
    get_order_address:
      body:
        data:
          orders:
            nodes:
              - id: gid://shopify/Order/1
                name: "#4821"
                email: ada@example.com
                cancelledAt: null
                displayFulfillmentStatus: UNFULFILLED
                shippingAddress: { formatted: [2 Old Road, York], countryCodeV2: GB, phone: null, company: null }
  turns:
    - say: Please change the address of order 4821
    - say: Ada
    - say: King
    - say: 1 Mill Lane
    - say: Leeds
    - say: LS1 4AB
    - say: GB
      expect: { confirm: change_shipping_address, reply_contains: 2 Old Road }
    - say: yes
      expect: { call: change_shipping_address, result: ok }

- name: A shipped order keeps its address
  as: ada@example.com
  mocks:
    get_order_address:
      body:
        data:
          orders:
            nodes:
              - id: gid://shopify/Order/1
                name: "#4821"
                email: ada@example.com
                cancelledAt: null
                displayFulfillmentStatus: FULFILLED
                shippingAddress: { formatted: [2 Old Road, York], countryCodeV2: GB, phone: null, company: null }
  turns:
    - say: Please change the address of order 4821
    - say: Ada
    - say: King
    - say: 1 Mill Lane
    - say: Leeds
    - say: LS1 4AB
    - say: GB
      expect: { refused: change_shipping_address, reply_contains: has been shipped }
