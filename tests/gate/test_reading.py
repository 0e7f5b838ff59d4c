import unicodedata
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fuzz_reader import PIECES
from gate.harness.prose import sentences
from gate.text.markup import visible
from gate.text.runs import first_seen
from gate.text.words import ngrams, read
from tests.support.library import PASSAGES, quick
from tests.writing.corpus import PASSAGES as WRITING


def found(text, **options):
    words = read(text, **options)
    return [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t stop-start, 3 times!", ["Don’t", "stop", "start", "3", "times"]),
        ("😀 a 👩‍👩‍👧 b 🇳🇴", ["a", "b"]),
        ("我们喜欢学习中文", ["我们", "喜欢", "学习", "中文"]),
        ("𠀀 我们喜欢Python", ["𠀀", "我们", "喜欢", "Python"]),
        ("私は学生です", ["私", "は", "学生", "です"]),
        ("ฉันชอบกินข้าว", ["ฉัน", "ชอบ", "กิน", "ข้าว"]),
        ("किताब पढ़ना", ["किताब", "पढ़ना"]),
        ("می\u200cخواهم بروم", ["می\u200cخواهم", "بروم"]),
        ("<p>one</p><p>t<b>w</b>o</p>", ["one", "t<b>w</b>o"]),
        ("if a<b, then c>d", ["if", "a", "b", "then", "c", "d"]),
        ("x<y then\n\nmine\n\nz>w", ["x", "y", "then", "mine", "z", "w"]),
        ("[shown](/not-shown 'nor this') ![alt](a.png)", ["shown"]),
        ("see https://example.com/a-b and example.org/c-d", ["see", "and"]),
        ('<p style="font-size:0.9em;opacity:0.8;line-height:0">seen</p>', ["seen"]),
        ('<p style="color:white;background:navy">seen</p>', ["seen"]),
        ("", []),
    ],
)
def test_words_are_found_in_every_script_and_format(text, words):
    assert found(text) == words


@pytest.mark.parametrize(
    "variant",
    [
        "CAFE LATTE",
        "café latté",
        "cafe\u0301 latte",
        "ｃａｆｅ ｌａｔｔｅ",
        "𝐜𝐚𝐟𝐞 𝐥𝐚𝐭𝐭𝐞",
        "ⓒⓐⓕⓔ ⓛⓐⓣⓣⓔ",
        "саfе lаttе",
        "cαfe lαττe",
        "ᴄᴀꜰᴇ ʟᴀᴛᴛᴇ",
        "c4f3 14773",
        "c@fe la+te",
        "ca\u200bfe lat\u00adte",
        "c&#97;f&eacute;&nbsp;latte",
        "**cafe** _latte_",
        "ca<i></i>fe<br>latte",
        "c\u0336a\u0336fe latte",
    ],
)
def test_disguises_fold_to_the_same_words(variant):
    assert read(variant).ids.tolist() == read("cafe latte").ids.tolist()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Straße", "STRASSE"),
        ("Привет", "ПРИВЕТ"),
        ("中国", "中國"),
        ("한국", unicodedata.normalize("NFD", "한국")),
    ],
)
def test_forms_of_one_word_fold_alike(one, other):
    assert read(one).letters == read(other).letters


@pytest.mark.parametrize(
    ("one", "other"), [("कल", "काल"), ("มา", "มี"), ("他", "她"), ("form", "from")]
)
def test_different_words_stay_different(one, other):
    assert read(one).ids.tolist() != read(other).ids.tolist()


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- secret -->", "<script>a<b secret</script>", "<div hidden><div>x</div>secret</div>",
        "<p style='DISPLAY : /**/ none'>secret</p>", '<i style="color:rgba(0,0,0,0)">secret</i>',
        "<style>p.x{opacity:0}</style><p class='a x'>secret</p>", '<img alt="a > secret">',
        "<x secret words>", "\n[//]: # (secret)\n", "<template><p>secret</p></template>",
        '<b style="display&#58;none">secret</b>', "<![CDATA[ secret ]]>",
        '<p style="color: #FFF">secret</p>', '<p style="color:red;background-color:red">secret</p>',
        '<svg width="0"><text>secret</text></svg>', "\n[^1]: secret\n",
    ],
)  # fmt: skip
def test_what_no_reader_sees_has_no_words(hidden):
    assert found(f"before {hidden} after") == ["before", "after"]


def test_a_footnote_is_seen_once_the_text_refers_to_it():
    assert found("before[^a]\n\n[^a]: mine")[-1] == "mine"


UNSPACED = sentences(" ".join([*PASSAGES["zh"], *PASSAGES["th"], "東京へ行くバス"]))


@quick
@given(st.lists(st.sampled_from(UNSPACED)))
def test_a_text_read_like_itself_has_the_same_words(parts):
    words = read(text := "".join(parts))
    assert read(text, like=words).starts.tolist() == words.starts.tolist()


def test_words_have_the_ids_that_stored_packs_and_fingerprints_were_made_with():
    found = {
        language: zlib.crc32(ngrams(read(text).ids, 7).astype("<u8").tobytes())
        for language, text in WRITING["languages"].items()
    }
    assert found == {
        "en": 1412043429, "de": 3831074924, "es": 3070552165, "ru": 1638759876,
        "ar": 3897438438, "hi": 2696675533, "th": 720927175, "zh": 1600506449,
    }  # fmt: skip


@pytest.mark.parametrize("opener", ["<!--", "<script>", "<div hidden>", '<a title="'])
def test_markup_left_open_hides_the_rest(opener):
    assert found(f"before {opener} secret\n\nsecret", drafts=["before"]) == ["before"]


def test_a_tag_that_is_only_mentioned_hides_nothing():
    draft = "Use the <title> tag."
    assert found(f"{draft} Mine.", drafts=[draft])[-1] == "Mine"
    assert found("Use `<script>` here", drafts=["no tags"])[-1] == "here"
    assert found("Give the <title> tag a name", drafts=["no tags"])[-1] == "name"


def test_white_text_is_seen_only_inside_an_element_with_another_background():
    white, dark = '<p style="color:white">{}</p>', '<div style="background:#111">{}</div>'
    text = dark.format(white.format("seen") + '<b style="color:#111">dark</b>') + white.format("no")
    assert found(text) == ["seen"]


fragments = st.sampled_from(PIECES)


@quick
@given(st.lists(fragments | st.text(max_size=4), max_size=40).map("".join))
def test_any_text_keeps_its_length_and_gives_words_in_order(text):
    assert len(visible(text)) == len(text)
    words = read(text)
    edges = [0, *np.column_stack([words.starts, words.ends]).ravel().tolist(), len(text)]
    assert edges == sorted(edges)
    assert (np.diff(words.bounds) > 0).all()
    assert words.bounds[-1] == len(words.letters)


@quick
@given(st.lists(st.integers(0, 2**64 - 1) | st.integers(0, 20), max_size=300))
def test_first_seen_agrees_with_a_plain_search(keys):
    assert first_seen(np.array(keys, np.uint64)).tolist() == [keys.index(key) for key in keys]


@pytest.mark.parametrize("size", [101, 2_000, 50_000])
def test_first_seen_agrees_with_sorting_where_keys_must_go_round_again(size):
    rng = np.random.default_rng(0)
    keys = rng.choice(rng.integers(2**64, size=size, dtype=np.uint64), size)
    _, firsts, rows = np.unique(keys, return_index=True, return_inverse=True)
    assert np.array_equal(first_seen(keys), firsts[rows])
