import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gate.cli.stability import app
from gate.errors import InputError


def run(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.output


@pytest.fixture
def write(tmp_path):
    def write(name, data):
        text = data if isinstance(data, str) else json.dumps(data)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_drafts_gives_the_verdicts_and_keeps_a_record(fixtures, example, tmp_path):
    fixture, out = fixtures / "install_and_retry.json", tmp_path / "record.md"
    rows = run("drafts", "--fixture", fixture, "--k", 3, "--out", out, "--json")
    assert [(row["id"], row["verdict"]) for row in rows] == [
        ("install", "MODEL-DRAFT / HUMAN-APPROVE"),
        ("retry", "HUMAN"),
    ]
    for kept in ("k = 3", "| retry | 0.71 | HUMAN | Find the source", example["retry"][1]):
        assert kept in out.read_text()


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n"])
def test_a_record_is_read_after_an_editor_saved_it(fixtures, write, line_end, tmp_path):
    arguments = ["drafts", "--fixture", fixtures / "install_and_retry.json"]
    run(*arguments, "--out", record := tmp_path / "record.md")
    saved = write("saved.md", record.read_text(encoding="utf-8").replace("\n", line_end))
    assert "0 of 2 paragraphs" in run(*arguments, "--against", saved)


def test_a_rerun_reports_drift_from_the_record(example, write, tmp_path):
    arguments = ["drafts", "--fixture", write("f.json", example), "--out", tmp_path / "record.md"]
    run(*arguments)
    assert "0 of 2 paragraphs" in run(*arguments)
    write("f.json", {"install": [*example["install"][:2], "Install it from the store."]})
    report = run(*arguments)
    assert "Drift: similarity fell from 0.92 to 0.3" in report
    assert "Gone since then: retry" in report


def test_legal_text_is_marked_in_the_fixture_or_by_an_option(example, write):
    fixture = write("f.json", {"a": {"samples": example["install"], "legal": True}, **example})
    rows = run("drafts", "--fixture", fixture, "--legal", "install", "--json")
    assert {row["verdict"] for row in rows} == {"HUMAN"}


def test_an_id_stays_text_in_the_record_and_the_terminal(write, tmp_path):
    name, out = "a|<b>\x1b[31m\n```json\n", tmp_path / "record.md"
    arguments = ["drafts", "--fixture", write("f.json", {name: ["```"] * 3}), "--out", out]
    assert "\x1b" not in run(*arguments) + out.read_text()
    assert r"| a\|\<b\>" in out.read_text()
    assert "0 of 1 paragraphs" in run(*arguments)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ({"a": ["x", "y"]}, [], "at least 3"),
        ({"a": ["x"] * 3}, ["--k", 2], "at least 3"),
        ({"a": ["x"] * 3}, ["--k", 5], "has 3 samples, but k is 5"),
        ({"a": ["x"] * 3}, ["--legal", "b"], "no paragraph has that id"),
        ({"a": "x"}, [], "must be a list"),
        ({"a": {"samples": ["x"] * 3, "legl": True}}, [], "must be a list"),
        ({"a": {"prompt": "Write"}}, [], "there is no default"),
        (["x"], [], "must be a JSON object"),
    ],
)
def test_a_bad_fixture_is_refused(write, data, options, message):
    with pytest.raises(InputError, match=message):
        run("drafts", "--fixture", write("f.json", data), *options)


def test_live_drafts_fail_with_the_model_and_resume_from_the_journal(server, write, tmp_path):
    out = tmp_path / "record.md"
    arguments = ["drafts", "--fixture", write("f.json", {"a": {"prompt": "Write"}}), "--out", out]
    arguments += ["--url", server.url, "--model", "m", "--concurrency", 1]
    arguments += ["--journal", tmp_path / "journal"]
    server.reply = lambda _: (400, "no", {}) if (n := len(server.requests)) == 3 else f"Try {n}."
    assert "answered 400" in run(*arguments, status=4)
    assert not out.exists()
    assert run(*arguments, "--json")[0]["divergent_claims"] == ["1", "2", "4", "5", "6"]


def test_confidence_exits_3_when_it_abstains(fixtures):
    arguments = ["confidence", fixtures / "evidence.txt", "--scorer"]
    scorers = fixtures / "scorers.py"
    assert run(*arguments, f"{scorers}:steady", "--json")["confidence"] == 0.5
    assert "Abstain" in run(*arguments, f"{scorers}:first_impression", status=3)
    assert "not tried" in run(*arguments, f"{scorers}:first_impression", "--forms", 0)
    with pytest.raises(InputError, match="no function named"):
        run(*arguments, f"{scorers}:absent")


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_evidence_has_the_same_paragraphs_with_any_line_ends(fixtures, write, line_end):
    scorer, evidence = f"{fixtures}/scorers.py:first_impression", fixtures / "evidence.txt"
    saved = write("evidence.txt", evidence.read_text().replace("\n", line_end))
    first, second = (run("confidence", e, "--scorer", scorer, status=3) for e in (evidence, saved))
    assert first == second


def test_confidence_paraphrases_with_the_model(fixtures, server):
    server.reply = lambda _: "The check passed."
    arguments = [fixtures / "evidence.txt", "--scorer", f"{fixtures / 'scorers.py'}:steady"]
    live = ["--url", server.url, "--model", "m", "--strategy", "paraphrase", "--forms", 2]
    assert run("confidence", *arguments, *live, "--json", status=3)["confidences"] == [0.5, 1, 1]


def test_prompts_gives_alpha_its_interval_and_a_plot(fixtures, tmp_path):
    data = run("prompts", fixtures / "intra.csv", "--json", "--plot", tmp_path / "plot.svg")
    assert data["ci_lower"] < data["alpha"] < data["ci_upper"]
    assert [point["runs"] for point in data["cumulative"]] == [2, 3, 4, 5]
    assert (tmp_path / "plot.svg").read_text().startswith("<svg")
    assert f"alpha {data['alpha']:.3f}" in run("prompts", fixtures / "intra.csv")


def test_live_prompts_save_answers_that_score_the_same(server, write, tmp_path):
    def reply(prompt):
        return (
            "Kind?" if "other words" in prompt else str(int("thanks" in prompt or "OK?" in prompt))
        )

    server.reply, saved = reply, tmp_path / "answers.csv"
    arguments = [write("items.csv", "id,text\na,thanks\nb,go away\n"), "--runs", 2, "--save", saved]
    arguments += ["--prompt", write("prompt.txt", "Polite?"), "--url", server.url, "--model", "m"]
    arguments += ["--paraphrase-at", 0.5, "--paraphrases", write("p.csv", "prompt\nOK?\n")]
    live = run("prompts", *arguments, "--json")
    assert live["alpha"] == 1
    assert [point["alpha"] for point in live["inter"]["by_temperature"]] == pytest.approx([0, 1])
    assert run("prompts", saved, "--json") == live


def test_loading_the_commands_loads_no_network_code_or_scipy():
    code = "import sys, gate.cli.stability; print({'httpx', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
