# Set TZ, DATA and OWNER in a file .env beside this one. See docs/guides/install.md.
services:
  readout:
    image: localhost/readout
    build:
      context: .
      dockerfile: Containerfile
    user: "${OWNER:-1000:1000}"
    environment:
      TZ: "${TZ}"
    volumes:
      - "${DATA:-./data}:/var/lib/readout"
    ports:
      - "8080:8080"
    # readout ends itself when a photo hangs, and counts on being started again.
    restart: unless-stopped
    # Longer than stop_seconds.
    stop_grace_period: 30s
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges
