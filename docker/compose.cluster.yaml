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
  WEFT_ALLOW_HOST:
  WEFT_ALLOW_ORIGIN:
  WEFT_ADMIN_KEY:
  WEFT_RESTRICT_ROOMS:
  WEFT_LOG_FORMAT:
  WEFT_LOG_LEVEL:
  WEFT_THREADS:
  WEFT_MEMORY_MB:
  WEFT_DISK_MB:
  WEFT_ROOM_EXPIRY_DAYS:
  WEFT_MAX_MESSAGE_BYTES:
  WEFT_MAX_NESTING:
  WEFT_MAX_BATCH:
  WEFT_MAX_COMMANDS:
  WEFT_MAX_ROOMS:
  WEFT_MAX_SOCKETS:
  WEFT_ROOM_IDLE:
  WEFT_CONNECTION_IDLE:
  WEFT_MAX_OBJECTS:
  WEFT_MAX_POINTS:
  WEFT_MAX_PARTICLES:
  WEFT_MAX_WATER:
  WEFT_MAX_WORK:
  WEFT_HISTORY_MB:

services:
  nginx:
    image: nginx:stable
    command: [sh, /etc/nginx/weft/start]
    ports:
      - "${WEFT_HOST_PORT:-8080}:8080"
      - "${WEFT_HOST_TLS_PORT:-8443}:8443"
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/start:/etc/nginx/weft/start:ro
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
