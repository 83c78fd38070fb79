# The demo plant shop. `--demo` starts its API and sets the DEMO_ variables and secrets.
agent:
  name: Fern & Frond
  instructions: You help the customers of Fern & Frond, a small plant shop. Be warm and brief.
  suggested_questions:
    - Do you sell ferns?
    - Where is my order?
    - I'd like to book a repotting
    - What is your return policy?
  translations:
    de:
      suggested_questions:
        - Verkauft ihr Farne?
        - Wo ist meine Bestellung?

languages: [en, de]

allow:
  - ${DEMO_SHOP_HOST}
