"""The standalone site, as an operator sets it up."""

import subprocess

import pytest

from tests.support.processes import program
from tests.support.site import Site


def attempt(site, *arguments):
    command = [program("publish-gate"), "manage", *arguments]
    done = subprocess.run(command, env=site.env, cwd=site.folder, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def faults(site):
    code, printed = attempt(site, "gate_diagnose")
    found = [line.split()[1] for line in printed.splitlines() if line.startswith("FAULT")]
    assert code == bool(found), printed
    assert "hunter2" not in printed
    return found


def test_with_https_and_no_demo_the_deployment_checks_are_clean(tmp_path):
    printed = Site(tmp_path, https=1, demo=0).manage("check", "--deploy", "--fail-level=WARNING")
    assert "no issues (0 silenced)" in printed


def test_the_deployment_checks_warn_of_the_demo(tmp_path):
    assert "publish_gate.W004" in attempt(Site(tmp_path, https=1), "check", "--deploy")[1]


@pytest.mark.servers
def test_the_diagnosis_names_each_part_that_is_missing(tmp_path, redis):
    refused = redis.url.replace("//", "//nobody:hunter2@")
    wrong = Site(tmp_path, broker_url=refused, wait_seconds=-1)
    assert faults(wrong) == ["settings", "database", "broker"]
    site = Site(tmp_path, broker_url=redis.url)
    site.manage("migrate")
    assert faults(site) == ["workers"]
    with site.worker():
        assert "--queues=slow" in attempt(site, "gate_diagnose")[1]
        with site.worker("--queues=slow", "--hostname=slow"):
            assert faults(site) == []
