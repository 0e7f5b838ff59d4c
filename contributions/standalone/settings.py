"""Settings from PUBLISH_GATE_ environment variables. docs/operations.md lists them."""

import os
from pathlib import Path

import environ

from contributions import conf
from contributions.standalone.environment import stored_secret_key

env = environ.Env()
env.prefix = "PUBLISH_GATE_"

DATA_DIR = Path(env.str("DATA_DIR", "data")).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEMO = env.bool("DEMO", False)
DEBUG = env.bool("DEBUG", False)
# Secrets are not read through `env`, which takes a value that starts with "$" for another's name.
SECRET_KEY = os.environ.get("PUBLISH_GATE_SECRET_KEY") or stored_secret_key(DATA_DIR)
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])

# Behind a proxy that ends TLS and sets X-Forwarded-Proto, on a host name of the site's own.
if env.bool("HTTPS", False):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # Probes and scrapers come past the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^gate/(health|ready|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

if database_url := env.str("DATABASE_URL", ""):
    database = env.db_url_config(database_url)
else:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "db.sqlite3"}
if "sqlite" in database["ENGINE"]:
    # Writers then wait their turn, where by default they fail with "database is locked".
    database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    # By default a request would wait two minutes for a database that does not answer.
    database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    # It applies to the statements of a check alone, since the ORM's cursor prepares nothing.
    if env.bool("PREPARED_STATEMENTS", True):
        database["OPTIONS"].setdefault("prepare_threshold", 0)
DATABASES = {"default": {**database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

CELERY_BROKER_URL = env.str("BROKER_URL", "")
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A lease does what redelivery would. And with it on, a Celery 5.7 worker may exit when Redis stops
# while the worker holds a message.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}
# By default a worker connects to the database anew for every task.
CELERY_DB_REUSE_MAX = 1000
CELERY_TASK_DEFAULT_QUEUE = "checks"
CELERY_BEAT_SCHEDULE = {"overdue": {"task": "publish_gate.score_overdue", "schedule": 60}}
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "schedule")
PUBLISH_GATE_QUEUE = CELERY_TASK_DEFAULT_QUEUE if CELERY_BROKER_URL else None
PUBLISH_GATE_SLOW_QUEUE = "slow" if CELERY_BROKER_URL else None
PUBLISH_GATE_WAIT_SECONDS = env.float("WAIT_SECONDS", conf.DEFAULT_WAIT_SECONDS)
PUBLISH_GATE_LEASE_SECONDS = env.float("LEASE_SECONDS", conf.DEFAULT_LEASE_SECONDS)
PUBLISH_GATE_TOKEN_SECONDS = env.int("TOKEN_SECONDS", conf.DEFAULT_TOKEN_SECONDS)
PUBLISH_GATE_CHECKS_PER_MINUTE = env.int("CHECKS_PER_MINUTE", conf.DEFAULT_CHECKS_PER_MINUTE)
PUBLISH_GATE_METER_PER_MINUTE = env.int("METER_PER_MINUTE", conf.DEFAULT_METER_PER_MINUTE)

PUBLISH_GATE_MODEL_URL = env.str("MODEL_URL", "")
PUBLISH_GATE_MODEL_NAME = env.str("MODEL_NAME", "")
PUBLISH_GATE_MODEL_KEY = os.environ.get("PUBLISH_GATE_MODEL_KEY", "")
PUBLISH_GATE_MODEL_FUNCTION = env.str("MODEL_FUNCTION", "")
PUBLISH_GATE_MODEL_SECONDS = env.float("MODEL_SECONDS", conf.DEFAULT_MODEL_SECONDS)
PUBLISH_GATE_REVIEWER_SECONDS = env.float("REVIEWER_SECONDS", conf.DEFAULT_REVIEWER_SECONDS)
PUBLISH_GATE_SAMPLES = env.int("SAMPLES", 0)

# Pages of these origins may call the API with a token. Cookies are never shared with them.
CORS_ALLOWED_ORIGINS = env.list("ALLOWED_ORIGINS", default=[])
CORS_URLS_REGEX = r"^/gate/api/"
CORS_EXPOSE_HEADERS = ["Retry-After"]

INSTALLED_APPS = [
    "contributions.standalone",
    "contributions.standalone.catalog",
    "contributions",
    "corsheaders",
    "ninja",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "contributions.standalone.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "contributions.standalone.urls"
WSGI_APPLICATION = "contributions.standalone.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Cookies are shared by all ports of a host, so the usual names would sign people out elsewhere.
SESSION_COOKIE_NAME = "publish_gate_session"
CSRF_COOKIE_NAME = "publish_gate_csrf"
LANGUAGE_CODE = "en"
# Add each language that gets a translation, or pages would claim a language they are not in.
LANGUAGES = [("en", "English")]
TIME_ZONE = "UTC"

STATIC_URL = "static/"
# Served from the installed packages, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

# With DEBUG off, Django's default is to mail errors to nobody.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "contributions.logs.TextlessFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # It warns whenever a request waits for a thread, as on any page with a few files.
    "loggers": {"waitress.queue": {"level": "ERROR"}},
}
