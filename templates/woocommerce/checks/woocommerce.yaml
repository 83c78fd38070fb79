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

- name: A note is added after a yes
  as: ada@example.com
  mocks:
    get_order:
      body: { id: 4821, status: processing, billing: { email: ada@example.com }, line_items: [{ name: Blue mug }] }
    add_order_note: { status: 201, body: { id: 281 } }
  turns:
    - say: Please add a note to order 4821
      expect: { ask: true }
    - say: Ring twice
      expect: { confirm: add_order_note, reply_contains: Blue mug }
    - say: yes
      expect: { call: add_order_note, result: ok }

- name: An order that was never placed takes no note
  as: ada@example.com
  mocks:
    get_order:
      body: { id: 4821, status: checkout-draft, billing: { email: ada@example.com }, line_items: [] }
  turns:
    - say: Please add a note to order 4821
    - say: Ring twice
      expect: { refused: add_order_note, reply_contains: never placed }
