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
