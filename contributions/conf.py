"""The app's settings, read when they are used. docs/integration.md describes each."""

from django.conf import settings

# About as long as a button may seem to do nothing.
DEFAULT_WAIT_SECONDS = 1.0
# Far longer than a check takes, yet a dead worker costs its author under three seconds.
DEFAULT_LEASE_SECONDS = 1.5
# A lost worker, the web process that took over, and one to spare.
DEFAULT_MAX_ATTEMPTS = 3
# Long enough for a sitting at the editor; the page asks its server for another after that.
DEFAULT_TOKEN_SECONDS = 900
# More than anyone presses Publish, and too few to search for a text that slips through.
DEFAULT_CHECKS_PER_MINUTE = 30
# One reading a second, which keeps up with typing.
DEFAULT_METER_PER_MINUTE = 60
# Enough for a long draft, and three attempts at it still end before a run counts as lost.
DEFAULT_MODEL_SECONDS = 30.0
# Five answers from a slow model. After that, a moderator is the better wait.
DEFAULT_REVIEWER_SECONDS = 60.0


class Settings:
    @property
    def QUEUE(self) -> str | None:
        return getattr(settings, "PUBLISH_GATE_QUEUE", None)

    @property
    def SLOW_QUEUE(self) -> str | None:
        return getattr(settings, "PUBLISH_GATE_SLOW_QUEUE", None)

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
    def TOKEN_SECONDS(self) -> int:
        return getattr(settings, "PUBLISH_GATE_TOKEN_SECONDS", DEFAULT_TOKEN_SECONDS)

    @property
    def CHECKS_PER_MINUTE(self) -> int | None:
        return getattr(settings, "PUBLISH_GATE_CHECKS_PER_MINUTE", DEFAULT_CHECKS_PER_MINUTE)

    @property
    def METER_PER_MINUTE(self) -> int | None:
        return getattr(settings, "PUBLISH_GATE_METER_PER_MINUTE", DEFAULT_METER_PER_MINUTE)

    @property
    def MODEL_URL(self) -> str:
        return getattr(settings, "PUBLISH_GATE_MODEL_URL", "")

    @property
    def MODEL_NAME(self) -> str:
        return getattr(settings, "PUBLISH_GATE_MODEL_NAME", "")

    @property
    def MODEL_KEY(self) -> str:
        return getattr(settings, "PUBLISH_GATE_MODEL_KEY", "")

    @property
    def MODEL_FUNCTION(self) -> str:
        return getattr(settings, "PUBLISH_GATE_MODEL_FUNCTION", "")

    @property
    def MODEL_SECONDS(self) -> float:
        return getattr(settings, "PUBLISH_GATE_MODEL_SECONDS", DEFAULT_MODEL_SECONDS)

    @property
    def SAMPLES(self) -> int:
        return getattr(settings, "PUBLISH_GATE_SAMPLES", 0)

    @property
    def REVIEWER_SECONDS(self) -> float:
        return getattr(settings, "PUBLISH_GATE_REVIEWER_SECONDS", DEFAULT_REVIEWER_SECONDS)


conf = Settings()
