- name: A booking is made only after the customer agrees
  as: ada@example.com
  mocks:
    book_appointment:
      body: { appointment: { id: APT-310, status: booked, starts_at: "2030-05-14T10:30" } }
  turns:
    - say: Please book an appointment on 14 May 2030 at 10:30.
      expect: { confirm: book_appointment }
    - say: "Yes"
      expect: { call: book_appointment, arguments: { date: "2030-05-14" }, card: true }
