# One server: docker compose --file docker/compose.yaml up --build
name: tuxarena

services:
  server:
    build: {context: .., dockerfile: docker/Dockerfile}
    command: [--config, /data/server.toml]
    environment:
      TUXARENA_ADMIN_TOKEN: ${TUXARENA_ADMIN_TOKEN:-}
    ports: ["8390:8390"]
    volumes:
      - data:/data
      - ${TUXARENA_CONFIG:-../examples/server.toml}:/data/server.toml:ro
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]

volumes:
  data:
