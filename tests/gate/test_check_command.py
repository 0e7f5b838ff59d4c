import json
import subprocess
import sys
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from gate import InputError
from gate.cli.app import app
from tests.support.library import FIXTURES, OWN, command

DRAFT, EDITED = FIXTURES / "draft.txt", FIXTURES / "edited.txt"


def test_the_exit_status_is_the_outcome():
    blocked, passed = command("check", DRAFT, DRAFT), command("check", DRAFT, EDITED, "--json")
    assert (blocked.returncode, passed.returncode) == (1, 0)
    assert "more words of your own" in blocked.stdout
    assert json.loads(passed.stdout)["spans"][-1]["origin"] == "author"


def test_a_policy_file_and_more_drafts_are_honoured(tmp_path):
    (policy := tmp_path / "policy.json").write_text('\ufeff{"min_words": 90}', encoding="utf-8")
    assert command("check", DRAFT, EDITED, "--policy", policy).returncode == 1
    assert command("check", DRAFT, EDITED, "--draft", EDITED).returncode == 1


def test_a_file_that_is_not_text_is_refused_by_name(tmp_path):
    (image := tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    result = command("check", DRAFT, image)
    assert result.returncode == 2
    assert "photo.png is not UTF-8 text" in result.stderr
    assert "Traceback" not in result.stderr


def test_an_authors_text_cannot_drive_the_terminal(tmp_path):
    (text := tmp_path / "text.txt").write_text(f"\x1b]0;title\x07[bold]{{0}}\r{OWN}")
    shown = CliRunner().invoke(app, ["check", str(DRAFT), str(text)], color=True).stdout_bytes
    assert b"\x1b[32m" in shown
    assert b"\x1b]" not in shown
    assert b"\r" not in shown
    assert b"[bold]{0}" in shown


def test_output_in_a_windows_code_page_keeps_the_verdict(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (text := tmp_path / "text.txt").write_text(f"东京. {OWN.replace('’', '')}", encoding="utf-8")
    result = command("check", DRAFT, text)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("??.")


def test_an_empty_draft_is_pointed_out(tmp_path):
    (draft := tmp_path / "draft.txt").touch()
    result = CliRunner().invoke(app, ["check", str(draft), str(EDITED)])
    assert (result.exit_code, "draft.txt is empty" in result.stderr) == (0, True)


def test_the_command_imports_nothing_heavy():
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from contributions.standalone.cli import main; main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, "check", DRAFT, EDITED], capture_output=True, text=True
    )
    loaded = set(result.stderr.split())
    assert result.returncode == 0
    assert "gate.pipeline" in loaded
    assert not loaded & {"django", "httpx", "pydantic", "rich", "scipy"}


def test_an_interrupted_check_is_not_reported_as_a_block():
    with patch("gate.check", side_effect=KeyboardInterrupt):
        assert CliRunner().invoke(app, ["check", str(DRAFT), str(EDITED)]).exit_code == 130


@pytest.mark.parametrize(
    "words",
    [
        "harness IN --json",
        "calibrate IN --force --out",
        "writing train IN --out",
        "stability drafts --fixture IN --out",
        "stability prompts IN --plot",
        "stability prompts IN --prompt IN --save",
    ],
)
def test_a_file_that_cannot_be_written_is_refused_before_the_run(words, tmp_path):
    (given := tmp_path / "given").write_text("kept")
    arguments = [str(given) if word == "IN" else word for word in words.split()]
    for output, cause in [(given, "would overwrite"), (tmp_path / "no" / "out", "a folder that")]:
        with pytest.raises(InputError, match=cause):
            CliRunner().invoke(app, [*arguments, str(output)], catch_exceptions=False)
    assert given.read_text() == "kept"
