import json
from dataclasses import asdict

import pytest

from tests.support.library import command
from tests.writing.corpus import PASSAGES, documents, training_documents

REAL, MASH = PASSAGES["languages"]["en"], PASSAGES["padding"]["home_row"]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_rows(
        tmp_path_factory.mktemp("own") / "own.jsonl", map(asdict, training_documents())
    )


def test_a_trained_pack_scores_a_batch(source, tmp_path):
    trained = command("writing", "train", source, "--out", pack := tmp_path / "own.pack")
    assert "Genres: answer, story. Forms: open and prompted." in trained.stdout
    assert "100%" in trained.stderr
    assert "too little text for stable scores" in trained.stderr

    rows = [{"id": "own", "text": documents(1, seed=9)[0].text}, {"text": MASH}, {"text": ""}]
    result = command(
        "writing", "score", write_rows(tmp_path / "t.jsonl", rows), "--pack", pack, "--json"
    )
    own, mash, empty = map(json.loads, result.stdout.splitlines())
    assert [own["id"], mash["id"]] == ["own", "2"]
    assert own["score"] > 0.5 > mash["score"] > empty["score"] == 0
    assert mash["axes"]["lexical"]["cause"] == "known_words"


def test_a_folder_is_scored_with_the_default_data_and_failures_are_explained(tmp_path):
    (tmp_path / "a.txt").write_text(REAL, encoding="utf-8")
    (tmp_path / "b.md").write_text(MASH, encoding="utf-8")
    real, mash = command("writing", "score", tmp_path).stdout.splitlines()
    assert real.split()[1:] == ["a.txt"]
    assert mash.startswith("0.000  b.md  lexical failed by")
    assert command("writing", "score", tmp_path / "a.txt").stdout.splitlines() == [real]


def test_an_id_cannot_send_codes_to_the_terminal(tmp_path):
    rows = write_rows(tmp_path / "t.jsonl", [{"id": "\x1b[2J\n[red]", "text": REAL}])
    assert command("writing", "score", rows).stdout.split()[1:] == ["\ufffd[2J", "[red]"]


def test_the_ladder_trains_its_own_pack_and_prints_intervals(source):
    printed = command("writing", "ladder", source, "--texts", 40).stdout
    assert "random letters > loop                 1.000 (1.000 to 1.000)  passed" in printed
    assert "copying" in printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "t.jsonl"], "too little text for a pack"),
        (["train", "t.jsonl", "--out", "t.jsonl"], "would overwrite"),
        (["score", "t.jsonl", "--pack", "t.jsonl"], "not a writing pack"),
        (["score", "t.jsonl", "--genre", "poem"], "no reference for 'poem'"),
        (["ladder", "t.jsonl", "--default-data"], "too little text to test on"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, arguments, message):
    write_rows(tmp_path / "t.jsonl", [{"text": REAL}])
    result = command("writing", *arguments, cwd=tmp_path)
    assert result.returncode == 2
    assert message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["t.jsonl"]
