"""The demo and the Django example, run outside the checkout on a copy installed as a user would."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from contributions.testing import own_paragraph
from tests.support.processes import ROOT, Process, clean_environment, free_port, program, run
from tests.support.site import Site

pytestmark = pytest.mark.packaging

SOURCE = ["contributions", "gate", "LICENSE", "README.md", "pyproject.toml", ".gitignore"]


def install(requirement, venv):
    """The folder of programs of a new environment, which has nothing else installed."""
    uv = program("uv")
    run(uv, "venv", "--python", sys.executable, venv)
    run(uv, "pip", "install", "--python", venv, "-c", ROOT / "requirements.lock", requirement)
    return venv / "bin"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(program("uv"), "build", "--wheel", "--out-dir", folder, ROOT)
    return install(next(folder.glob("*.whl")), folder / "venv")


@pytest.fixture
def git_url(tmp_path_factory):
    """A repository of the source as it is now, which need not be committed or even a checkout."""
    folder = tmp_path_factory.mktemp("source")
    for name in SOURCE:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Source"]):
        run(*git, *step, cwd=folder)
    return install(f"git+{folder.as_uri()}", tmp_path_factory.mktemp("venv"))


@pytest.fixture
def project(tmp_path):
    ignore = shutil.ignore_patterns("*.sqlite3", "__pycache__")
    return shutil.copytree(ROOT / "examples" / "django", tmp_path / "project", ignore=ignore)


def environment(**variables):
    # uv compiles nothing, so without a cache every process would compile Django again.
    return clean_environment(PYTHONDONTWRITEBYTECODE="", **variables)


def manage(wheel, project, *arguments, **variables):
    return run(wheel / "python", "manage.py", *arguments, cwd=project, env=environment(**variables))


def test_the_examples_own_tests_pass(wheel, project):
    where = run(wheel / "python", "-c", "import gate; print(gate.__file__)", cwd=project)
    assert where.startswith(str(wheel.parent))
    assert re.search(r"Found [1-9]\d* test", manage(wheel, project, "test"))
    manage(wheel, project, "makemigrations", "--check")


@pytest.mark.browser
@pytest.mark.servers
def test_an_author_publishes_through_the_hosts_own_worker(wheel, project, redis, page, tmp_path):
    with (project / "mysite" / "settings.py").open("a") as settings:
        settings.write("PUBLISH_GATE_LEASE_SECONDS = 60\n")  # So that only the worker scores.
    manage(wheel, project, "migrate")
    account = ["--no-input", "--username=member", "--email=member@example.com"]
    manage(wheel, project, "createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD="secret")
    address = f"127.0.0.1:{free_port()}"
    options = {"cwd": project, "env": environment(BROKER_URL=redis.url, PYTHONUNBUFFERED="1")}
    serve = [wheel / "python", "manage.py", "runserver", "--noreload", address]
    work = [wheel / "celery", "--app=mysite", "worker", "-Psolo", "--without-mingle", "-linfo"]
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


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_an_installed_copy_runs_the_demo(source, request, tmp_path):
    with (
        Site(tmp_path).demo(request.getfixturevalue(source) / "publish-gate") as demo,
        httpx.Client(base_url=demo.url, follow_redirects=True, timeout=30, trust_env=False) as web,
    ):
        assert "Brannoch" in web.get("/").text
        token = {"csrfmiddlewaretoken": web.cookies["publish_gate_csrf"]}
        editor = web.post("/characters/new", data=token)
        files = re.findall(r'"(/static/[^"]+)"', editor.text)
        assert [web.get(file).status_code for file in files] == [200] * 3

        form = {"csrfmiddlewaretoken": web.cookies["publish_gate_csrf"], "name": "Maren Tidewell"}
        assert "Make it yours" in web.post(editor.url.join("publish"), data=form).text


def test_a_newcomers_first_commands_answer_plainly(wheel, tmp_path):
    assert re.fullmatch(r"publish-gate, version \d\S+\n", run(wheel / "publish-gate", "--version"))
    run(wheel / "python", "-c", "from contributions.testing import DRAFT", cwd=tmp_path)
    early = subprocess.run(
        [wheel / "publish-gate", "manage", "gate_keys", "create", "first"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=environment(),
    )
    assert (early.returncode, early.stdout) == (1, "")
    assert early.stderr.endswith("run `migrate` first.\n")
