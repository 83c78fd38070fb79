- name: A customer sees their order
  as: ada@example.com
  mocks:
    get_order:
      body: { id: 4821, number: "4821", status: processing, billing: { email: ada@example.com } }
  turns:
    - say: Where is my order 4821?
      expect: { call: get_order, arguments: { order_id: 4821 }, card: true }

- name: Somebody else's order is not shown
  as: ada@example.com
  mocks:
    get_order:
      body: { id: 5177, number: "5177", status: processing, billing: { email: grace@example.com } }
  turns:
    - say: Where is my order 5177?
      expect: { call: get_order, result: not_found, reply_lacks: processing }
