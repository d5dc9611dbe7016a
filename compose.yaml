# A portal and two workers on PostgreSQL and Redis. Set POSTGRES_PASSWORD (letters and digits) first.
x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://harvest:${POSTGRES_PASSWORD:?}@postgres/harvest
    REDIS_URL: redis://redis
    HARVEST_PUBLIC_URL: ${HARVEST_PUBLIC_URL:-http://localhost:3000}
    HARVEST_TRUSTED_PROXIES: ${HARVEST_TRUSTED_PROXIES:-0}
  volumes: ["data:/data"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  portal:
    <<: *node
    command: ["serve", "--no-worker"]
    ports: ["127.0.0.1:3000:3000"]

  worker:
    <<: *node
    command: ["worker"]
    deploy: { replicas: 2 }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: harvest
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "harvest"]
      interval: 3s

  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
