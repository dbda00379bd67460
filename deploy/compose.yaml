# WIRELIFT_TOKEN=... REDIS_PASSWORD=... docker compose -f deploy/compose.yaml up --build
name: wirelift

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 60s

x-wirelift: &wirelift
  <<: *confined
  build: {context: .., dockerfile: deploy/Dockerfile, target: cpu}
  environment:
    WIRELIFT_HOST: 0.0.0.0
    WIRELIFT_TOKEN: ${WIRELIFT_TOKEN:?choose a token}
    WIRELIFT_DETECTION_SERVER: detection:50051
    WIRELIFT_ICONS_SERVER: icons:50051
    WIRELIFT_LAYOUT_SERVER: layout:50051
    WIRELIFT_REDIS: redis://:${REDIS_PASSWORD:?choose a password}@redis:6379/0
    WIRELIFT_STORAGE: /data

services:
  detection:
    <<: *wirelift
    command: [serve, detection]
  icons:
    <<: *wirelift
    command: [serve, icons]
  layout:
    <<: *wirelift
    command: [serve, layout]
  front:
    <<: *wirelift
    command: [serve, parsing, jobs, projects, gateway, --http-port, "8420"]
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8420:8420"]
    volumes: ["storage:/data"]
  worker:
    <<: *wirelift
    command: [worker, --processes, "2"]
    volumes: ["storage:/data"]
  redis:
    <<: *confined
    image: redis:8
    user: redis
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?choose a password}
    volumes: ["redis:/data"]

volumes:
  redis:
  storage:
