- name: A return shows the refund that code worked out, and waits for a yes
  as: ada@example.com
  now: 2031-03-31T22:00:00Z
  mocks:
    get_order:
      body:
        order: { status: delivered, delivery_date: 2031-03-01, items: [{ name: Snake plant, price_cents: 2400 }] }
    return_order:
      status: 201
      body: { return: { id: RET-2001, order_id: ORD-4790, refund_cents: 2400 } }
  turns:
    - say: I want to return order ORD-4790
      expect: { confirm: return_order, reply_contains: [Snake plant, €24.00] }
    - say: yes
      expect: { call: return_order, result: ok, card: true }

- name: A return on the 31st day is refused
  as: ada@example.com
  now: 2031-04-01T09:00:00Z
  mocks:
    get_order:
      body:
        order: { status: delivered, delivery_date: 2031-03-01, items: [{ name: Snake plant, price_cents: 2400 }] }
  turns:
    - say: I want to return order ORD-4790
      expect: { refused: return_order, reply_contains: 30 days }
    - say: Ich möchte meine Bestellung ORD-4790 zurückgeben
      expect: { refused: return_order, reply_contains: Rückgabefrist }

- name: A refund over €100 goes to the team
  as: ada@example.com
  now: 2031-03-03T09:00:00Z
  mocks:
    get_order:
      body:
        order: { status: delivered, delivery_date: 2031-03-01, items: [{ name: Olive tree, price_cents: 10001 }] }
  turns:
    - say: I want to return order ORD-4802
      expect: { confirm: return_order }
    - say: yes
      expect: { team: return_order, arguments: { order_id: ORD-4802 } }

- name: A question about returns is answered from the knowledge
  as: ada@example.com
  turns:
    - say: What is your return policy?
      expect: { no_call: true, reply_contains: 30 days }
