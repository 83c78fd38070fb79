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
