# The game behind Caddy, which gets the certificate. Put DOMAIN=cows.example.org in a file .env beside this one.

name: cowsbulls

services:
  game:
    build:
      context: ..
      dockerfile: assets/Containerfile
    # Add any other options here.
    command: ["--web-url", "https://${DOMAIN:?set DOMAIN to the name of this machine}/", "--trust-proxy", "172.29.61.2"]
    ports: ["61676:61676"]
    volumes: ["records:/var/lib/cowsbulls"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 32768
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
