# The full image has the compiler that SQLite's driver needs where no built one is published.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
# A plain `npm ci` would carry on without that driver, which is optional.
RUN node scripts/set-up.mjs && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json tool.schema.json LICENSE ./
COPY demo demo
COPY templates templates
RUN ln -s /app/dist/cli/main.js /usr/local/bin/splicebox && install -d -o node -g node -m 700 /data

# The embedding model is cached under HOME, and so outlasts the container.
ENV NODE_ENV=production HOME=/data SPLICEBOX_DATA=/data SPLICEBOX_HOST=0.0.0.0 SPLICEBOX_PORT=8787
USER node
WORKDIR /data
VOLUME /data
EXPOSE 8787
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.SPLICEBOX_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["splicebox"]
CMD ["serve"]
