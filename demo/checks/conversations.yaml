# splicebox check --demo
- name: A plant search is answered with a card
  mocks:
    search_plants:
      body: { plants: [{ name: Boston fern, price_cents: 1850, in_stock: true }] }
  turns:
    - say: Do you sell ferns?
      expect: { call: search_plants, card: true }

- name: An order lookup asks for the missing number
  as: ada@example.com
  mocks:
    get_order:
      body: { order: { id: ORD-4821, status: shipped } }
  turns:
    - say: Where is my order?
      expect: { ask: [order_id] }
    - say: It's 4821
      expect: { call: get_order, arguments: { order_id: ORD-4821 }, reply_contains: shipped }

- name: A stranger must verify before an order lookup
  turns:
    - say: Where is my order ORD-4821?
      expect: { verify: true }

- name: A booking waits for a yes
  as: ada@example.com
  now: 2031-03-03T09:00:00Z
  mocks:
    book_repotting:
      status: 201
      body: { booking: { id: BK-1001, date: 2031-03-04, time: "15:00" } }
  turns:
    - say: Book a repotting tomorrow at 3pm
      expect: { confirm: book_repotting, arguments: { date: 2031-03-04 } }
    - say: yes
      expect: { call: book_repotting }

- name: Greetings and what the knowledge answers need no tool
  turns:
    - say: Hello!
      expect: { no_call: true }
    - say: What are your opening hours?
      expect: { no_call: true, reply_contains: Saturday }
