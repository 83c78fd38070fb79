- name: A customer sees their invoices
  as: ada@example.com
  mocks:
    get_billing_account:
      body: { data: [{ id: cus_ada, email: ada@example.com }] }
    list_invoices:
      body: { data: [{ number: A-0007, total: 1900, currency: eur, customer_email: ada@example.com }] }
  turns:
    - say: Can I see my invoices?
      expect: { call: list_invoices, card: true }

- name: A subscription is cancelled after a yes
  as: ada@example.com
  mocks:
    get_billing_account:
      body: { data: [{ id: cus_ada, email: ada@example.com }] }
    list_subscriptions:
      body:
        data:
          - id: sub_1Ada2024
            status: active
            description: Tea club
            cancel_at_period_end: false
            schedule: null
            items: { data: [{ current_period_end: 1904947200 }] }
  turns:
    - say: Please cancel my subscription sub_1Ada2024
      expect: { confirm: cancel_subscription, reply_contains: Tea club }
    - say: yes
      expect: { call: cancel_subscription, result: ok }

- name: A subscription is not cancelled twice
  as: ada@example.com
  mocks:
    get_billing_account:
      body: { data: [{ id: cus_ada, email: ada@example.com }] }
    list_subscriptions:
      body:
        data:
          - id: sub_1Ada2024
            status: active
            description: Tea club
            cancel_at_period_end: true
            schedule: null
            items: { data: [{ current_period_end: 1904947200 }] }
  turns:
    - say: Please cancel my subscription sub_1Ada2024
      expect: { refused: cancel_subscription, reply_contains: already cancelled }
