import pytest

from gate import InputError
from gate.files import read_json, read_rows


def texts(tmp_path, content, name="rows.csv"):
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [(row.text("draft"), row.text("final")) for row in read_rows(path, "draft", "final")]


@pytest.mark.parametrize(
    "content",
    [
        'draft,final\n"a, b",c\nd,e\n',
        "\ufeffDraft;FINAL\r\na, b;c\r\n;\r\n\r\nd;e",
        "My export\n\ndraft\tfinal\t\na, b\tc\t\nd\te\t\n",
        'sep=,\n final , draft \nc,"a, b"\nfinal,draft\ne,d\n',
        'draft, final\n"a, b", "c"\nd, e\n',
        'draft,final\r"a, b",c\rd,e\r',
        '```csv\r\ndraft,final\r\n"a, b",c\r\nd,e\r\n```\r\n',
    ],
)
def test_a_table_as_people_save_it_reads_as_a_clean_one(tmp_path, content):
    assert texts(tmp_path, content) == [("a, b", "c"), ("d", "e")]


@pytest.mark.parametrize(
    "content",
    [
        '\ufeff{"Draft": "a\u2028b", "final": "c"}\r\n\r\n',
        '[\n{"draft": "a\u2028b", "final": "c"}\n]',
        '{\r  "draft": "a\u2028b",\r  "final": "c"\r}',
        '```json\n{"draft": "a\u2028b", "final": "c"}\n```',
    ],
)
def test_json_lines_and_a_json_list_read_alike(tmp_path, content):
    assert texts(tmp_path, content, "rows.jsonl") == [("a\u2028b", "c")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "draft,final\na,b,c\n", "line 2 has more cells than the header"),
        ("a.csv", 'draft,final\n"a,b\nc,d\n', "stray quote"),
        ("a.csv", "draft,final,Draft\na,b,c\n", "has 'draft' twice"),
        ("a.csv", "one,two\na,b\n", "header that has 'draft' and 'final'"),
        ("a.csv", "draft,final\n", "has no rows"),
        ("a.csv", "draft,final\né,b\n".encode("cp1252"), "save it as UTF-8"),
        ("a.csv", "draft,final\n".encode("utf-16-le"), "save it as UTF-8"),
        ("a.jsonl", '{"draft": "a", "final": "b"}\n{oops}\n', "line 2 is not valid JSON"),
        ("a.jsonl", '{"draft": "a"}\n', "line 1 has no 'final'"),
        ("a.jsonl", '{\n"draft": "a", "final": "b"\n}\n\n{}', "line 5 has no 'draft'"),
        ("a.jsonl", '// Exported\n{"draft": "a"}\n', "line 1 is not valid JSON"),
        ("a.jsonl", '\n{"draft": "a", "draft": "b"}', "line 2 has 'draft' twice"),
        ("a.json", '[\n{"draft": "a"}\n{}]', "line 3 is not valid JSON.*starts on line 1"),
        ("a.txt", "One story, on its own.", "If it is one text, name its folder"),
        ("a.rtf", r"{\rtf1\ansi draft,final}", "it is RTF"),
        ("a.jsonl", '{"draft": 1}\n', "'draft' must be text"),
    ],
)
def test_an_ambiguous_or_broken_file_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        texts(tmp_path, content, name)


def test_a_folder_gives_its_text_files_and_nothing_else(tmp_path):
    (tmp_path / ".history").mkdir()
    for name in ("b.MD", "a.txt", "._a.txt", ".history/a.txt", "photo.png"):
        (tmp_path / name).write_text(name)
    assert [row.text("text") for row in read_rows(tmp_path)] == ["a.txt", "b.MD"]


@pytest.mark.parametrize(("content", "count"), [("\n", "none"), ("{}\n{}", "2")])
def test_a_json_file_holds_one_value(tmp_path, content, count):
    (path := tmp_path / "a.json").write_text(content)
    with pytest.raises(InputError, match=f"one JSON value, and it has {count}"):
        read_json(path)
