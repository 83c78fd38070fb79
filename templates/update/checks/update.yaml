- name: A change is made only after the customer agrees
  as: ada@example.com
  mocks:
    change_delivery_date:
      body: { order: { id: ORD-4821, status: packed, delivery_date: "2030-05-14" } }
  turns:
    - say: Please move the delivery of ORD-4821 to 14 May 2030.
      expect: { confirm: change_delivery_date }
    - say: "Yes"
      expect: { call: change_delivery_date, arguments: { order_id: ORD-4821, delivery_date: "2030-05-14" } }
