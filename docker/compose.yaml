# One server that browsers on the LAN can join: docker compose -f docker/compose.yaml up
name: weft

services:
  weft:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "${WEFT_HOST_PORT:-8080}:8080"
    environment:
      # Each is passed on only if it is set.
      WEFT_PUBLIC_URL:
      WEFT_ALLOW_HOST:
      WEFT_ALLOW_ORIGIN:
      WEFT_STORE:
      WEFT_ADVERTISE:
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
    volumes:
      - rooms:/data
    restart: unless-stopped
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  rooms:
