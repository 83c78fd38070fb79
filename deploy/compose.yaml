# Splicebox on PostgreSQL, behind Caddy. docs/production.md says what goes into the .env file beside this one.
name: splicebox

services:
  splicebox:
    build: ..
    restart: unless-stopped
    env_file: .env
    environment:
      SPLICEBOX_SECRET_KEY: ${SPLICEBOX_SECRET_KEY:?make one with openssl rand -hex 32}
      SPLICEBOX_DATABASE_URL: postgres://splicebox:${POSTGRES_PASSWORD}@postgres/splicebox
      SPLICEBOX_PUBLIC_URL: https://${DOMAIN}
      SPLICEBOX_TRUST_PROXY: 172.29.87.0/24
    # Longer than the stop_seconds limit, so that running turns finish.
    stop_grace_period: 80s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes: ["data:/data"]
    networks: [proxy, database]
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: splicebox
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
    healthcheck:
      # Over TCP, which is closed while the image is still making the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=splicebox]
      interval: 2s
      retries: 60
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?the name that points at this machine, such as help.example.com}
      UPSTREAM: splicebox:8787
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    networks: [proxy]

networks:
  proxy:
    ipam:
      config:
        - subnet: 172.29.87.0/24
  database:
    internal: true

volumes:
  data:
  postgres:
  caddy:
