import pytest
from django.core.management import call_command

from contributions.system_checks import check_settings


def ids():
    return [message.id.removeprefix("publish_gate.") for message in check_settings()]


@pytest.mark.django_db
def test_the_standalone_site_passes_every_check():
    call_command("check", fail_level="WARNING")


@pytest.mark.django_db
def test_no_migration_is_missing():
    call_command("makemigrations", check=True, dry_run=True)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("PUBLISH_GATE_QUEUE", True, "E001"),
        ("PUBLISH_GATE_QUEUE", "", "E001"),
        ("PUBLISH_GATE_WAIT_SECONDS", "1", "E002"),
        ("PUBLISH_GATE_WAIT_SECONDS", float("nan"), "E002"),
        ("PUBLISH_GATE_LEASE_SECONDS", 0, "E003"),
        ("PUBLISH_GATE_MAX_ATTEMPTS", 0, "E004"),
        ("PUBLISH_GATE_MAX_ATTEMPTS", 2.5, "E004"),
        ("PUBLISH_GATE_TOKEN_SECONDS", 10**6, "E005"),
        ("PUBLISH_GATE_CHECKS_PER_MINUTE", 0, "E006"),
        ("PUBLISH_GATE_METER_PER_MINUTE", "60/m", "E006"),
        ("DATA_UPLOAD_MAX_MEMORY_SIZE", 100_000, "W002"),
    ],
)
def test_a_bad_value_is_reported(settings, name, value, expected):
    setattr(settings, name, value)
    assert ids() == [expected]


def test_a_misspelt_setting_gets_a_suggestion(settings):
    settings.PUBLISH_GATE_QEUE = "celery"
    assert [message.hint for message in check_settings()] == ["Did you mean PUBLISH_GATE_QUEUE?"]


def test_sqlite_with_its_default_locking_is_reported(settings, monkeypatch):
    monkeypatch.setitem(settings.DATABASES, "default", {"ENGINE": "django.db.backends.sqlite3"})
    assert ids() == ["W003"]
