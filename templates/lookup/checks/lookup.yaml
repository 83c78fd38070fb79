- name: An order number is asked for, then looked up
  as: ada@example.com
  mocks:
    get_order:
      body: { order: { id: ORD-4821, status: shipped, delivery_date: "2030-05-14" } }
  turns:
    - say: Where is my order?
      expect: { ask: [order_id] }
    - say: ORD-4821
      expect: { call: get_order, arguments: { order_id: ORD-4821 }, card: true }
