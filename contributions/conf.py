"""The app's settings, read when they are used. docs/integration.md describes each."""

from django.conf import settings


class Settings:
    @property
    def QUEUE(self) -> str | None:
        return getattr(settings, "PUBLISH_GATE_QUEUE", None)

    @property
    def WAIT_SECONDS(self) -> float:
        # About as long as a button may seem to do nothing.
        return getattr(settings, "PUBLISH_GATE_WAIT_SECONDS", 1.0)

    @property
    def LEASE_SECONDS(self) -> float:
        # Far longer than a check takes, yet a dead worker costs its author under three seconds.
        return getattr(settings, "PUBLISH_GATE_LEASE_SECONDS", 1.5)

    @property
    def MAX_ATTEMPTS(self) -> int:
        # A lost worker, the web process that took over, and one to spare.
        return getattr(settings, "PUBLISH_GATE_MAX_ATTEMPTS", 3)

    @property
    def API_KEY(self) -> str | None:
        return getattr(settings, "PUBLISH_GATE_API_KEY", None)


conf = Settings()
