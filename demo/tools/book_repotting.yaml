# A write: it waits for the customer's yes, and the shop makes one booking for each Idempotency-Key.
name: book_repotting
display_name: Repotting appointment
description: Book an appointment to have a plant repotted in the shop.
method: POST
url: http://${DEMO_SHOP_HOST}/api/bookings
auth: { type: hmac, secret: "{{secret.DEMO_SIGNING_KEY}}" }
verified_only: true
forward_identity: true
parameters:
  - { name: date, format: date, required: true, location: body, description: The day of the appointment }
  - { name: time, format: time, required: true, location: body, description: The time of the appointment }
response_path: booking
card:
  title: booking.id
  subtitle: { path: booking.date, format: date }
  badges: [booking.time]
examples:
  - I'd like to book a repotting
  - Can I make an appointment?
  - Ich möchte einen Termin zum Umtopfen buchen
translations:
  de: { Repotting appointment: Termin zum Umtopfen, date: Datum, time: Uhrzeit }
