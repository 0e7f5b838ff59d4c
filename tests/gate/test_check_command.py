import json
import subprocess
import sys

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
    (text := tmp_path / "text.txt").write_text(f"\x1b]0;title\x07[bold]{OWN}")
    shown = command("check", DRAFT, text).stdout
    assert "\x1b" not in shown
    assert "[bold]" in shown


def test_the_command_does_not_import_django():
    script = (
        "import atexit, sys; atexit.register(lambda: print('django' in sys.modules));"
        "from contributions.standalone.cli import main; main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, "check", DRAFT, EDITED], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout.split()[-1]) == (0, "False")
