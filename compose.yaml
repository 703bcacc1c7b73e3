# The whole game over HTTPS. Put DRACHE_NAME=your.name in .env: see docs/host/README.md.
name: drache # so the volumes do not depend on what this folder is called

services:
  game:
    build: .
    restart: unless-stopped
    environment:
      DRACHE_PUBLIC_URL: https://${DRACHE_NAME:?write a line like DRACHE_NAME=drache.example into .env}
      # No port is published, so only Caddy can say who the client is.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    depends_on: [game]
    environment:
      DRACHE_NAME: ${DRACHE_NAME}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
  certificates:
