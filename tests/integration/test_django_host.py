"""The example project, copied to a fresh folder and run as its own site."""

import re
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from contributions.testing import own_paragraph
from tests.support.processes import ROOT, Process, clean_environment, free_port, program, run

EXAMPLE = ROOT / "examples" / "django"


@pytest.fixture
def project(tmp_path):
    ignore = shutil.ignore_patterns("*.sqlite3", "__pycache__")
    return shutil.copytree(EXAMPLE, tmp_path / "project", ignore=ignore)


def manage(project, *arguments, **variables):
    env = clean_environment(**variables)
    return run(sys.executable, "manage.py", *arguments, cwd=project, env=env)


def test_the_guides_code_is_the_examples():
    guide = (ROOT / "docs" / "integration.md").read_text()
    blocks = re.findall(r"```(?:python|django)\n\{?# (\S+).*\n((?s:.*?))```", guide)
    assert len(blocks) == len(re.findall("```(?:python|django)", guide)) > 0
    for name, code in blocks:
        source = iter(map(str.strip, (EXAMPLE / name).read_text().splitlines()))
        for line in filter(None, map(str.strip, code.splitlines())):
            assert line in source, name


def test_the_hosts_own_tests_pass(project):
    assert re.search(r"Found [1-9]\d* test", manage(project, "test"))


@pytest.mark.browser
@pytest.mark.servers
def test_an_author_publishes_through_the_hosts_own_worker(project, redis, page, tmp_path):
    with (project / "mysite" / "settings.py").open("a") as settings:
        settings.write("PUBLISH_GATE_LEASE_SECONDS = 60\n")  # So that only the worker scores.
    manage(project, "migrate")
    account = ["--no-input", "--username=member", "--email=member@example.com"]
    manage(project, "createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD="secret")
    address = f"127.0.0.1:{free_port()}"
    options = {"cwd": project, "env": clean_environment(BROKER_URL=redis.url, PYTHONUNBUFFERED="1")}
    serve = [sys.executable, "manage.py", "runserver", "--noreload", address]
    work = [program("celery"), "--app=mysite", "worker", "-Psolo", "--without-mingle", "-linfo"]
    with (
        Process(serve, ready="Quit the server", log=tmp_path / "web.log", **options) as web,
        Process(work, ready=" ready.", log=tmp_path / "worker.log", **options) as worker,
    ):
        page.goto(f"http://{address}/")
        page.get_by_label("Username").fill("member")
        page.get_by_label("Password").fill("secret")
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("button", name="Create with AI").click()
        page.get_by_role("button", name="Publish").click()
        expect(page.get_by_role("dialog", name="Make it yours")).to_be_visible()
        page.get_by_role("button", name="Back to my text").click()
        body, own = page.get_by_role("textbox", name="Body"), own_paragraph(1)
        body.fill(f"{body.input_value()}\n\n{own}\n")
        page.get_by_role("button", name="Publish").click()
        expect(page.get_by_role("article")).to_contain_text(own)
        assert "no issues" in web.output
        assert len(re.findall(r"score_check\S+ received", worker.output)) == 2
    with closing(sqlite3.connect(project / "db.sqlite3")) as database:
        query = "SELECT outcome, published_at NOTNULL FROM publish_gate_check ORDER BY created_at"
        assert database.execute(query).fetchall() == [("block", 0), ("pass", 1)]
