# Two nodes, their directory and their database. Players reach this machine as PUBLIC_HOST:
# PUBLIC_HOST=play.example.org docker compose --file docker/compose.cluster.yaml up --build
name: tuxarena-cluster

x-node: &node
  build: {context: .., dockerfile: docker/Dockerfile}
  environment:
    TUXARENA_ADMIN_TOKEN: ${TUXARENA_ADMIN_TOKEN:-}
    TUXARENA_DIRECTORY: redis://directory:6379
    TUXARENA_DATABASE: postgresql://tuxarena@database:5432/tuxarena
  depends_on:
    directory: {condition: service_healthy}
    database: {condition: service_healthy}
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]

x-config: &config ${TUXARENA_CONFIG:-../examples/server.toml}:/data/server.toml:ro

services:
  # It has no password and no published port. Nodes register again, so it saves nothing.
  directory:
    image: valkey/valkey:8-alpine
    command: [valkey-server, --port, "6379", --save, ""]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
    restart: unless-stopped

  # It too has no password and no published port. Give it a password before you publish one.
  database:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: tuxarena
      POSTGRES_DB: tuxarena
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tuxarena]
      interval: 2s
    restart: unless-stopped

  node1:
    <<: *node
    command: [--config, /data/server.toml, --public-url, "ws://${PUBLIC_HOST:-localhost}:8391"]
    ports: ["8391:8390"]
    volumes: ["data1:/data", *config]

  node2:
    <<: *node
    command: [--config, /data/server.toml, --public-url, "ws://${PUBLIC_HOST:-localhost}:8392"]
    ports: ["8392:8390"]
    volumes: ["data2:/data", *config]

volumes:
  database:
  data1:
  data2:
