# Two nodes on one PostgreSQL, behind a proxy at http://127.0.0.1:8080.
#
#   export MATCH3_API_KEYS=$(openssl rand -hex 24) POSTGRES_PASSWORD=$(openssl rand -hex 24)
#   docker compose up --build --wait
#
# The password goes into a URL, so keep it to letters and digits. PostgreSQL takes it on the first
# start only: keep both values, for instance in a file named .env beside this one.
name: match3

x-node: &node
  build: ../..
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://match3:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/match3
    MATCH3_API_KEYS: ${MATCH3_API_KEYS:?set it to a key of at least 16 characters}
    # With no value here, it is passed on only if it is set.
    MATCH3_AUDIT_KEYS:
    MATCH3_DESIGNER_KEYS:
    # The proxy alone may say who the client is.
    MATCH3_TRUSTED_PROXIES: 172.29.83.2
    # Out of the proxy's reach, for a Prometheus on this network.
    MATCH3_METRICS_LISTEN: 0.0.0.0:9090
  depends_on:
    postgres: {condition: service_healthy}

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: match3
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: while it sets itself up, the image runs a server on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, match3]
      interval: 2s
      retries: 30

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    # Add TLS before you publish this beyond loopback: keys and tokens travel in a header.
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    networks:
      default: {ipv4_address: 172.29.83.2}
    depends_on:
      # nginx looks the nodes up when it starts, so it restarts when they are replaced.
      node1: {condition: service_healthy, restart: true}
      node2: {condition: service_healthy, restart: true}

networks:
  default:
    ipam:
      # The other containers draw from the upper half, and so never take the proxy's address.
      config: [{subnet: 172.29.83.0/24, ip_range: 172.29.83.128/25, gateway: 172.29.83.1}]

volumes:
  postgres:
