# From the project's root: docker compose -f deploy/compose.yaml up -d --build
name: rolepoint

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      HEALTH_PORT: "8080"
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local

volumes:
  data:
