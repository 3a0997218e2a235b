# The game behind Caddy, which gets the certificate. Put DOMAIN=cows.example.org in a file .env beside this one.

name: cowsbulls

# Docker keeps a log for ever unless it is told otherwise, and these hold players' addresses.
x-logging: &logging
  driver: local
  options:
    max-size: 10m
    max-file: "3"

services:
  game:
    build:
      context: ..
      dockerfile: assets/Containerfile
    # Add any other options here.
    command: ["--web-url", "https://${DOMAIN:?set DOMAIN to the name of this machine}/", "--trust-proxy", "172.29.61.2"]
    # Docker opens a published port to everyone, past a firewall such as ufw.
    # To keep telnet to this machine, put TELNET=127.0.0.1:61676 in .env.
    ports: ["${TELNET:-61676}:61676"]
    volumes: ["records:/var/lib/cowsbulls"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 32768
    logging: *logging
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    # A fixed address, so that the game believes no other about who its players are.
    networks:
      default:
        ipv4_address: 172.29.61.2
    logging: *logging
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.61.0/24
          ip_range: 172.29.61.128/25

volumes:
  records:
  certificates:
