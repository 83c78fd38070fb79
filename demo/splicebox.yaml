# The demo plant shop. `--demo` starts its API and sets the DEMO_ variables and secrets.
agent:
  name: Fern & Frond
  instructions: You help the customers of Fern & Frond, a small plant shop. Be warm and brief.

languages: [en, de]

allow:
  - ${DEMO_SHOP_HOST}
