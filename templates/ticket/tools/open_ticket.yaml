# The reply address is the one that the visitor has proven, and the conversation so far goes with the ticket.
name: open_ticket
description: Open a support ticket when the customer reports a problem that the team has to look into.
method: POST
url: ${API_URL}/tickets
auth: { type: hmac, secret: "{{secret.API_SIGNING_KEY}}" }
verified_only: true
forward_identity: true
parameters:
  - { name: summary, required: true, grounding: free, description: What went wrong }
body_template:
  summary: "{{args.summary}}"
  email: "{{visitor.email}}"
  channel: "{{channel}}"
  transcript: "{{transcript|}}"
confirm_text: Shall I send this to our team? "{{args.summary}}"
response_path: ticket
card: { title: ticket.id, subtitle: ticket.status, link: ticket.url }
examples:
  - I want to report a problem.
  - My parcel arrived damaged.
