# Two replicas and PostgreSQL behind nginx, on port 8080. POSTGRES_PASSWORD must be set: see docs/operations.md.
name: noughts

x-replica: &replica
  build: ..
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    NOUGHTS_DATABASE_URL: postgres://noughts@postgres/noughts
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for PostgreSQL} # Apart from the URL, it needs no escaping.
    NOUGHTS_ADMIN_KEY: ${NOUGHTS_ADMIN_KEY:-}
    NOUGHTS_TRUSTED_PROXIES: 172.29.87.10 # nginx
  depends_on:
    postgres: { condition: service_healthy }

services:
  # nginx looks the replicas up only when it starts, so they keep their addresses when they are replaced.
  noughts-1:
    <<: *replica
    networks: { default: { ipv4_address: 172.29.87.11 } }

  noughts-2:
    <<: *replica
    networks: { default: { ipv4_address: 172.29.87.12 } }

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    user: nginx
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    ulimits: { nofile: 65536 }
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    networks: { default: { ipv4_address: 172.29.87.10 } }
    depends_on:
      noughts-1: { condition: service_healthy }
      noughts-2: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: noughts
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for PostgreSQL}
    volumes: ["games:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because while it first sets itself up it answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=noughts]
      interval: 2s
      retries: 30

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.87.0/24, ip_range: 172.29.87.128/25 }]

volumes:
  games:
