# Three servers behind nginx, with their rooms in PostgreSQL:
#   WEFT_DB_PASSWORD=letters-and-digits docker compose -f docker/compose.cluster.yaml up
name: weft-cluster

x-weft: &weft
  build:
    context: ..
    dockerfile: docker/Dockerfile
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-weft-settings: &weft-settings
  WEFT_STORE: postgres://weft:${WEFT_DB_PASSWORD:?choose a password for the database}@postgres/weft
  # Each is passed on only if it is set.
  WEFT_PUBLIC_URL:
  WEFT_ADMIN_KEY:

services:
  nginx:
    image: nginx:stable
    ports:
      - "${WEFT_HOST_PORT:-8080}:8080"
      - "${WEFT_HOST_TLS_PORT:-8443}:8443"
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/tls:/etc/nginx/weft/tls:ro
    depends_on: [weft1, weft2, weft3]
    restart: unless-stopped

  weft1:
    <<: *weft
    environment: { <<: *weft-settings, WEFT_ADVERTISE: "weft1:8080" }
  weft2:
    <<: *weft
    environment: { <<: *weft-settings, WEFT_ADVERTISE: "weft2:8080" }
  weft3:
    <<: *weft
    environment: { <<: *weft-settings, WEFT_ADVERTISE: "weft3:8080" }

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: weft
      POSTGRES_PASSWORD: ${WEFT_DB_PASSWORD}
    volumes:
      - rooms:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a passing server on its socket alone.
      test: pg_isready --host 127.0.0.1 --username weft
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  rooms:
