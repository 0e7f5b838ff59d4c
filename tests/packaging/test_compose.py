"""The compose file's own commands, run without a container engine."""

import environ
import httpx
import pytest
import yaml

from tests.support.processes import ROOT, free_port, program, run
from tests.support.servers import new_database
from tests.support.site import Site

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def test_only_the_web_server_is_published_and_only_on_loopback():
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert ports == ["127.0.0.1:8000:8000"]


@pytest.mark.parametrize("name", ["web", "worker", "slow-worker"])
def test_migrations_finish_before_serving(name):
    assert SERVICES[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"


def test_the_database_address_is_the_shared_socket():
    url = SERVICES["web"]["environment"]["PUBLISH_GATE_DATABASE_URL"]
    volume = f"postgres-socket:{environ.Env.db_url_config(url)['HOST']}"
    assert volume in SERVICES["web"]["volumes"]
    assert volume in SERVICES["postgres"]["volumes"]


@pytest.mark.servers
def test_the_commands_start_a_site_that_passes_its_health_checks(tmp_path, postgres, redis):
    site = Site(tmp_path, database_url=new_database(postgres), broker_url=redis.url)
    site.env["HOME"] = str(tmp_path)
    port = str(free_port())

    def here(command):
        name, *arguments = (
            a.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for a in command
        )
        return [program(name), *arguments]

    def worker(name):
        return site.process([*here(SERVICES[name]["command"]), "--loglevel=INFO"], ready=" ready.")

    run(*here(SERVICES["migrate"]["command"]), env=site.env)
    with (
        site.process(here(SERVICES["web"]["command"]), ready="Booting worker"),
        worker("worker"),
        worker("slow-worker"),
    ):
        for name in ("web", "worker", "slow-worker"):
            run(*here(SERVICES[name]["healthcheck"]["test"][1:]), env=site.env)
        assert "Newest" in httpx.get(f"http://127.0.0.1:{port}", timeout=30, trust_env=False).text
