import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command

from contributions import services
from contributions.standalone.catalog import drafting
from contributions.standalone.catalog.models import FIELDS, Character
from contributions.standalone.environment import stored_secret_key
from tests.support.processes import clean_environment, program, run
from tests.support.texts import PARAGRAPH


def test_the_defaults_are_safe(tmp_path):
    script = (
        "from contributions.standalone.settings import *;"
        "print(DEBUG, DEMO, PUBLISH_GATE_QUEUE, CORS_ALLOWED_ORIGINS, *ALLOWED_HOSTS)"
    )
    printed = run(sys.executable, "-c", script, cwd=tmp_path)
    assert printed.split() == ["False", "False", "None", "[]", "localhost", "127.0.0.1", "[::1]"]


def test_a_secret_key_may_start_with_a_dollar(tmp_path):
    script = "from contributions.standalone.settings import *; print(SECRET_KEY)"
    env = clean_environment(PUBLISH_GATE_SECRET_KEY="$ecret")
    assert run(sys.executable, "-c", script, cwd=tmp_path, env=env).strip() == "$ecret"


def test_each_installation_generates_one_private_key(tmp_path_factory):
    first, second = tmp_path_factory.mktemp("first"), tmp_path_factory.mktemp("second")
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(stored_secret_key, [first] * 8))
    assert len(key) >= 50
    assert key != stored_secret_key(second)
    assert [file.stat().st_mode & 0o777 for file in first.iterdir()] == [0o600]


def test_the_command_line_starts_without_django_or_celery():
    script = "import sys, contributions.standalone.cli; print(*sys.modules)"
    assert not {"django", "celery"} & set(run(sys.executable, "-c", script).split())


def demo_error(folder, *options):
    command = [program("publish-gate"), "demo", *options]
    done = subprocess.run(
        command, cwd=folder, env=clean_environment(), capture_output=True, text=True
    )
    assert done.returncode == 2
    return done.stderr


def test_the_demo_explains_a_port_that_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in demo_error(tmp_path, "--port", str(taken.getsockname()[1]))


def test_the_demo_explains_a_data_folder_that_cannot_be_made(tmp_path):
    assert "cannot hold" in demo_error(tmp_path, "--port", "0", "--data-dir", f"{os.devnull}/data")


@pytest.mark.django_db
def test_seeding_twice_publishes_each_character_once():
    call_command("seed_catalog")
    call_command("seed_catalog")
    published = Character.objects.exclude(published_at=None)
    assert published.count() == len(drafting.fixtures("published"))


@pytest.mark.parametrize(
    "profile", drafting.fixtures("drafts"), ids=lambda profile: profile["name"]
)
def test_every_demo_draft_is_blocked_until_a_paragraph_is_added(author, profile):
    character = drafting.new_character(author)
    drafting.draft(character, profile)
    item, text = services.item_for(character), {name: profile[name] for name in FIELDS}
    assert not services.check_publish(item, text).passed
    assert services.check_publish(item, {**text, "greeting": text["greeting"] + PARAGRAPH}).passed


def test_an_unpublished_character_is_its_authors_alone(author, client):
    character = drafting.new_character(author)
    client.post("/characters/new")
    assert client.get(character.get_absolute_url()).status_code == 404
    for step in ("edit", "save", "regenerate", "publish"):
        assert client.post(f"/characters/{character.pk}/{step}").status_code == 404


@pytest.mark.django_db
def test_a_new_draft_replaces_the_text_and_keeps_the_old_draft(client):
    client.post("/characters/new")
    first = Character.objects.get()
    client.post(f"/characters/{first.pk}/regenerate")
    drafts = [draft.text for draft in services.item_for(first).drafts.all()]
    assert drafts == [first.private_text, Character.objects.get().private_text]
    assert drafts[0] != drafts[1]
