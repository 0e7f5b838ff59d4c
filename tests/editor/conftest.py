"""The Node example and the standalone service, each on an origin of its own."""

import shutil
from dataclasses import dataclass

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.node_host import EXAMPLE, METER_PER_MINUTE, TOKEN_SECONDS
from tests.support.processes import Process, clean_environment, free_port, program, run
from tests.support.site import Site


@dataclass(frozen=True)
class Blog:
    url: str
    site: Site
    gate: Process
    api: httpx.Client


@pytest.fixture(scope="session")
def blog(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("blog"), free_port()
    host = shutil.copytree(
        EXAMPLE, folder / "host", ignore=shutil.ignore_patterns("node_modules", "data")
    )
    run(program("npm"), "ci", "--ignore-scripts", "--no-audit", "--prefer-offline", cwd=host)
    url = f"http://localhost:{port}"
    limits = {"token_seconds": TOKEN_SECONDS, "meter_per_minute": METER_PER_MINUTE}
    site = Site(folder, demo=0, allowed_origins=url, **limits)
    site.manage("migrate")
    with site.web() as gate, site.host_client(gate) as api:
        env = clean_environment(GATE_URL=gate.url, GATE_KEY=site.api_key, PORT=str(port))
        command = [program("node"), "server.js"]
        with Process(command, ready="Listening", log=folder / "host.log", cwd=host, env=env):
            yield Blog(url, site, gate, api)


@pytest.fixture
def editor(page, blog):
    """A new author's page, with a fresh draft in the editor and a first reading on the meter."""
    page.clock.install()
    page.goto(blog.url)
    page.get_by_role("button", name="Create with AI").click()
    expect(page.get_by_text("Your own words: 0 of")).to_be_visible()
    return page
