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
      - WEFT_PUBLIC_URL
      - WEFT_ADMIN_KEY
    volumes:
      - rooms:/data
    restart: unless-stopped
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  rooms:
