name: publish-gate

x-site: &site
  build: .
  environment:
    PUBLISH_GATE_DATABASE_URL: postgres://postgres@//var/run/postgresql/postgres
    PUBLISH_GATE_BROKER_URL: redis://redis:6379/0
    PUBLISH_GATE_DEMO: ${PUBLISH_GATE_DEMO:-true}
    PUBLISH_GATE_HTTPS: ${PUBLISH_GATE_HTTPS:-false}
    PUBLISH_GATE_ALLOWED_HOSTS: ${PUBLISH_GATE_ALLOWED_HOSTS:-localhost},127.0.0.1
    PUBLISH_GATE_ALLOWED_ORIGINS: ${PUBLISH_GATE_ALLOWED_ORIGINS:-}
    PUBLISH_GATE_MODEL_URL: ${PUBLISH_GATE_MODEL_URL:-}
    PUBLISH_GATE_MODEL_NAME: ${PUBLISH_GATE_MODEL_NAME:-}
    PUBLISH_GATE_MODEL_KEY: ${PUBLISH_GATE_MODEL_KEY:-}
    PUBLISH_GATE_SAMPLES: ${PUBLISH_GATE_SAMPLES:-0}
  volumes:
    - site:/data
    - postgres-socket:/var/run/postgresql

x-server: &server
  <<: *site
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-probe: &probe
  interval: 10s
  timeout: 10s
  retries: 6

services:
  migrate:
    <<: *site
    command: [publish-gate, manage, migrate, --no-input]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *server
    command: [gunicorn, contributions.standalone.wsgi, "--bind=0.0.0.0:8000", --workers=2, --threads=8, --preload]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/gate/ready')"]

  worker:
    <<: *server
    command: [celery, --app=contributions.standalone, worker, --hostname=checks@gate, --concurrency=2, --without-mingle, --beat]
    healthcheck:
      <<: *probe
      test: [CMD, celery, --app=contributions.standalone, inspect, ping, --destination=checks@gate]

  # Model calls and calibration. A process takes one task at a time, so none waits behind a long one.
  slow-worker:
    <<: *server
    command: [celery, --app=contributions.standalone, worker, --hostname=slow@gate, --queues=slow, --concurrency=4, --prefetch-multiplier=1, --without-mingle]
    healthcheck:
      <<: *probe
      test: [CMD, celery, --app=contributions.standalone, inspect, ping, --destination=slow@gate]

  # It has no network, and so needs no password: the site reaches it through a shared socket.
  postgres:
    image: postgres:17
    restart: unless-stopped
    network_mode: none
    environment:
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-socket:/var/run/postgresql
    healthcheck:
      <<: *probe
      # Over TCP, which the temporary server of the first start does not answer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]

  # Nothing is saved: the database knows every check, and a message only says which.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *probe
      test: [CMD, redis-cli, ping]

volumes:
  site:
  postgres:
  postgres-socket:
