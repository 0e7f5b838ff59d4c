import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from contributions import services
from tests.support.moderation import KIND
from tests.support.texts import DRAFT


@pytest.fixture
def author(django_user_model):
    return django_user_model.objects.create_user("author")


@pytest.fixture
def item(author):
    item = services.register_item("1", kind=KIND, author=author)
    services.record_draft(item, DRAFT)
    return item


@pytest.fixture
def blocked(item):
    return services.check_publish(item, f"{DRAFT} She hates gulls.")


@pytest.fixture
def staff(django_user_model):
    """Gives the client of a new member of staff with these permissions."""

    def client_with(*codenames):
        name = f"staff-{django_user_model.objects.count()}"
        user = django_user_model.objects.create_user(name, is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        return client

    return client_with


@pytest.fixture
def moderator(staff):
    return staff("view_check", "decide_review", "change_policy")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if "django_user_model" in test.fixturenames:
            test.add_marker("database")
