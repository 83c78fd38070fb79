name: list_free_times
description: List the times that are still available for an appointment on a given day.
url: ${API_URL}/availability
auth: { type: hmac, secret: "{{secret.API_SIGNING_KEY}}" }
verified_only: false
parameters:
  - { name: date, format: date, required: true, description: The day to look at }
response_path: times
card:
  title: { path: date, format: date }
  items: { path: times, title: time }
examples:
  - What times are free on Friday?
  - Do you have anything available tomorrow?
