# Your API should answer 409 when the time has gone, and treat a repeated Idempotency-Key as the same booking.
name: book_appointment
description: Book an appointment for the customer on a day and at a time that they chose.
method: POST
url: ${API_URL}/appointments
auth: { type: hmac, secret: "{{secret.API_SIGNING_KEY}}" }
verified_only: true
forward_identity: true
parameters:
  - { name: date, location: body, format: date, required: true, description: The day of the appointment }
  - { name: time, location: body, format: time, required: true, description: When it starts }
confirm_text: Shall I book {{args.date}} at {{args.time}}?
response_path: appointment
card:
  title: appointment.id
  subtitle: appointment.status
  metric: { label: Starts, value: { path: appointment.starts_at, format: datetime } }
examples:
  - I would like to book an appointment.
  - Can you put me down for Monday at 10?
