"""The app's settings, read when they are used. docs/integration.md describes each."""

from django.conf import settings

# About as long as a button may seem to do nothing.
DEFAULT_WAIT_SECONDS = 1.0
# Far longer than a check takes, yet a dead worker costs its author under three seconds.
DEFAULT_LEASE_SECONDS = 1.5
# A lost worker, the web process that took over, and one to spare.
DEFAULT_MAX_ATTEMPTS = 3


class Settings:
    @property
    def QUEUE(self) -> str | None:
        return getattr(settings, "PUBLISH_GATE_QUEUE", None)

    @property
    def WAIT_SECONDS(self) -> float:
        return getattr(settings, "PUBLISH_GATE_WAIT_SECONDS", DEFAULT_WAIT_SECONDS)

    @property
    def LEASE_SECONDS(self) -> float:
        return getattr(settings, "PUBLISH_GATE_LEASE_SECONDS", DEFAULT_LEASE_SECONDS)

    @property
    def MAX_ATTEMPTS(self) -> int:
        return getattr(settings, "PUBLISH_GATE_MAX_ATTEMPTS", DEFAULT_MAX_ATTEMPTS)

    @property
    def API_KEY(self) -> str | None:
        return getattr(settings, "PUBLISH_GATE_API_KEY", None)


conf = Settings()
