- name: A ticket is opened only after the customer agrees
  as: ada@example.com
  mocks:
    open_ticket:
      body: { ticket: { id: T-1042, status: open } }
  turns:
    - say: "Please open a ticket: my teapot arrived with a cracked lid."
      expect: { confirm: open_ticket }
    - say: "Yes"
      expect: { call: open_ticket, card: true }
