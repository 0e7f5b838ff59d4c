"""The demo, installed as a user would install it and run outside the checkout."""

import re
import shutil
import sys

import httpx
import pytest

from tests.support.processes import ROOT, program, run
from tests.support.site import Site

pytestmark = pytest.mark.packaging

SOURCE = ["contributions", "gate", "LICENSE", "README.md", "pyproject.toml", ".gitignore"]


def wheel(folder):
    run(program("uv"), "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the source as it is now, which need not be committed or even a checkout."""
    for name in SOURCE:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Source"]):
        run(*git, *step, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_demo(source, tmp_path, tmp_path_factory):
    uv, venv = program("uv"), tmp_path / "venv"
    requirement = source(tmp_path_factory.mktemp("source"))
    run(uv, "venv", "--python", sys.executable, venv)
    run(uv, "pip", "install", "--python", venv, "-c", ROOT / "requirements.lock", requirement)

    with (
        Site(tmp_path).demo(venv / "bin" / "publish-gate") as demo,
        httpx.Client(base_url=demo.url, follow_redirects=True, timeout=30, trust_env=False) as web,
    ):
        assert "Brannoch" in web.get("/").text
        token = {"csrfmiddlewaretoken": web.cookies["publish_gate_csrf"]}
        editor = web.post("/characters/new", data=token)
        files = re.findall(r'"(/static/[^"]+)"', editor.text)
        assert [web.get(file).status_code for file in files] == [200] * 3

        form = {"csrfmiddlewaretoken": web.cookies["publish_gate_csrf"], "name": "Maren Tidewell"}
        assert "Make it yours" in web.post(editor.url.join("publish"), data=form).text
