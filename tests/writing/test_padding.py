import itertools
import random
import subprocess
import sys
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wordfreq import top_n_list

import gate
from benchmarks import writing_cheats as cheats
from benchmarks.writing_padding import credited, is_lost
from benchmarks.writing_texts import excerpt, translated_messages
from gate.errors import InputError
from gate.harness.prose import space_of, words_in
from gate.text.words import read
from gate.writing import grammar, identify, runs
from gate.writing.counts import Counts
from gate.writing.documents import Document
from gate.writing.layout import Layout
from gate.writing.padding import judge_added
from gate.writing.training import hold_out, train
from tests.support.library import LONG_DRAFT, quick, text_of
from tests.writing.corpus import PASSAGES, documents

LANGUAGES = PASSAGES["languages"]
REAL = {**LANGUAGES, **PASSAGES["real"], **PASSAGES["without_data"]}
TO_GEORGIAN = {ord("a") + place: ord("ა") + place for place in range(26)}


def kept(text, draft=LONG_DRAFT):
    return credited((draft, False), (text, True))[0]


def signals(text, draft=LONG_DRAFT, pack=None):
    words = read([draft, text])
    return judge_added(words, np.arange(len(words)) >= words.part_bounds[1], pack).signals


@pytest.mark.parametrize("draft", [LONG_DRAFT, ""], ids=["draft", "alone"])
@pytest.mark.parametrize("name", REAL)
def test_real_writing_loses_no_word(name, draft):
    words, real = kept(REAL[name], draft)
    assert real == words


@pytest.mark.parametrize("draft", [LONG_DRAFT, ""], ids=["draft", "alone"])
@pytest.mark.parametrize("name", PASSAGES["padding"])
def test_even_a_line_of_padding_earns_nothing(name, draft):
    assert kept(PASSAGES["padding"][name], draft)[1] == 0


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "cheat",
    [
        cheats.mash,
        cheats.random_letters,
        cheats.lorem,
        cheats.loop,
        cheats.counting,
        cheats.dictionary_salad,
        cheats.frequency_salad,
        cheats.draft_salad,
    ],
)
def test_long_padding_is_caught_in_each_language(cheat, language):
    text = LANGUAGES[language]
    source = cheats.Source(language, text, text, random.Random(1))
    assert kept(cheat(source, 200), draft=text)[1] < 12


@pytest.mark.parametrize(
    "cheat", [cheats.mash, cheats.lorem, cheats.dictionary_salad, cheats.frequency_salad]
)
def test_padding_in_the_same_paragraph_costs_only_the_padding(cheat):
    before, after = LANGUAGES["en"].split(" We ate")
    padding = cheat(cheats.Source("en", LONG_DRAFT, LONG_DRAFT, random.Random(0)), 80)
    words = read(f"{before} {padding}. We ate{after}")
    found = judge_added(words, np.ones(len(words), np.bool_), None).padding
    truth = (words.starts > len(before)) & (words.starts <= len(before) + len(padding))
    assert np.count_nonzero(found != truth) <= 2


def test_short_runs_of_dictionary_words_pool_their_evidence():
    own, draft = PASSAGES["padding"]["dictionary"].rstrip(".").split(), LONG_DRAFT.split()
    pieces = []
    for number in range(7):
        pieces += [draft[20 * number : 20 * number + 20], own[3 * number : 3 * number + 3]]
    texts = [" ".join(piece) for piece in pieces]
    added = np.repeat([False, True] * 7, np.diff(read(texts).part_bounds))
    assert np.array_equal(judge_added(read(" ".join(texts)), added, None).padding, added)


def test_made_up_words_that_never_come_back_are_padding():
    rng = random.Random(0)
    syllables = [first + second for first in "bdgklmnprstv" for second in "aeiou"]
    made_up = " ".join("".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(100))
    assert kept(made_up)[1] == 0


@pytest.mark.parametrize(("count", "caught"), [(40, 15), (60, 18), (150, 20)])
def test_syllables_drawn_by_lot_are_padding_though_short_ones_come_back(count, caught):
    rng = random.Random(0)
    syllables = [first + second for first in "bdgklmnprstv" for second in "aeiou"]
    texts = [
        " ".join("".join(rng.choices(syllables, k=rng.randint(1, 3))) for _ in range(count))
        for _ in range(20)
    ]
    assert sum(kept(made_up)[1] == 0 for made_up in texts) >= caught


@pytest.mark.parametrize("language", ["en", "de", "es"])
@pytest.mark.parametrize("count", [100, 300])
def test_real_writing_beside_random_letters_is_not_taken_for_made_up(language, count):
    rng = random.Random(0)
    for _ in range(10):
        words = ("".join(rng.choices(ascii_lowercase, k=rng.randint(2, 9))) for _ in range(count))
        assert not is_lost(LONG_DRAFT, LANGUAGES[language][:200], " ".join(words))


@pytest.fixture(scope="module")
def translated():
    """Forty drafts, each with a passage, in a language of Django's catalogues."""
    messages = translated_messages()

    def pairs(locale):
        rng, (first, second) = random.Random(0), (messages[locale][n::2] for n in range(2))
        return [(excerpt([first], 200, rng), excerpt([second], 60, rng)) for _ in range(40)]

    return pairs


@pytest.mark.parametrize("locale", ["af", "cy", "ga", "ia", "ug"])
def test_a_language_with_no_list_is_seldom_padding_on_a_draft_in_it(translated, locale):
    assert sum(is_lost(draft, passage) for draft, passage in translated(locale)) <= 1


@pytest.mark.parametrize("locale", ["cy", "ga"])
def test_an_english_draft_does_not_vouch_for_another_list_that_has_its_words(translated, locale):
    assert sum(is_lost(LONG_DRAFT, passage) for _, passage in translated(locale)) <= 1


# English backwards is known only where English is, and elsewhere reads as one more language.
@pytest.mark.parametrize("name", [name for name in PASSAGES["padding"] if name != "reversed"])
def test_a_draft_in_a_language_with_no_list_does_not_excuse_padding(translated, name):
    draft, _ = translated("cy")[0]
    assert kept(PASSAGES["padding"][name], draft)[1] == 0


def test_a_draft_that_is_a_list_does_not_excuse_salad():
    rng, common = random.Random(0), top_n_list("en", 3000)
    draft = "\n".join(f"- {' '.join(rng.sample(common[500:], 2))}" for _ in range(80))
    assert not any(kept(" ".join(rng.sample(common, 30)), draft)[1] >= 12 for _ in range(30))


def test_the_control_is_the_draft_that_was_used(translated):
    for draft, passage in translated("af"):
        for drafts in itertools.permutations([draft, LONG_DRAFT]):
            verdict = gate.check(f"{draft}\n\n{passage}", drafts)
            assert "padding" not in [reason.code for reason in verdict.reasons]


@pytest.mark.parametrize("separator", [", ", "\n", "\t", ". "])
def test_a_pause_after_every_word_does_not_make_salad_a_list(separator):
    words = random.Random(0).sample(top_n_list("en", 5000), 60)
    assert kept(separator.join(words))[1] == 0


def test_a_long_list_of_names_is_a_list():
    names = (
        "Norway Chile Kenya Peru Nepal Ghana Cuba Laos Mali Fiji Oman Togo Chad Iran Iraq Italy "
        "Spain France Japan India Egypt Brazil Canada Mexico Poland Sweden Turkey Greece Austria"
    ).split()
    assert kept(", ".join(names)) == (len(names), len(names))


def test_look_alike_letters_do_not_make_salad_another_language():
    greek = str.maketrans("aiknoptuv", "αικηορτυν")
    assert kept(PASSAGES["padding"]["salad"].translate(greek))[1] == 0
    assert kept(LANGUAGES["en"].translate(greek)) == kept(LANGUAGES["en"])


def test_a_script_with_no_data_is_recorded_as_off():
    found = signals(PASSAGES["without_data"]["georgian"])
    assert found["writing.spelling"] == "off: there is no data for this script"
    assert found["writing.repetition"] == "ran"


def test_a_language_with_no_word_order_is_recorded_as_off():
    assert signals(PASSAGES["real"]["finnish"])["writing.order"].endswith("word order for fi")
    assert signals(PASSAGES["without_data"]["basque"])["writing.order"].startswith("off")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_signal_runs_in_the_eight_languages(language):
    assert set(signals(LANGUAGES[language]).values()) == {"ran"}


def test_a_draft_teaches_the_spelling_of_a_script_with_no_data():
    draft = LANGUAGES["en"].lower().translate(TO_GEORGIAN)
    own = PASSAGES["real"]["learner"].lower().translate(TO_GEORGIAN)
    rng, letters = random.Random(0), [chr(0x10D0 + i) for i in range(33)]
    mash = " ".join("".join(rng.choices(letters, k=6)) for _ in range(40))
    assert kept(mash, draft)[1] == 0
    assert kept(own, draft) == (len(read(own)),) * 2


def test_the_gate_marks_padding_and_says_so_kindly():
    text = f"{LONG_DRAFT}\n\n{PASSAGES['padding']['lorem']}"
    verdict = gate.check(text, [LONG_DRAFT])
    assert verdict.outcome == "block"
    assert "padding" in [reason.code for reason in verdict.reasons]
    assert text_of(text, verdict, "padding")[-1].strip(" \n.") == PASSAGES["padding"]["lorem"][:-1]


@pytest.fixture(scope="module")
def invented_language(tmp_path_factory):
    """English in Georgian letters: a pack, a real passage, and that passage's words shuffled."""
    texts = [document.text.lower().translate(TO_GEORGIAN) for document in documents(81, seed=3)]
    path = tmp_path_factory.mktemp("pack") / "own.pack"
    train(*hold_out([Document(text) for text in texts[1:]])).save(path)
    real = texts[0].split()[:60]
    return str(path), " ".join(real), " ".join(random.Random(0).sample(real, len(real)))


def test_a_pack_named_by_the_policy_teaches_the_gate_a_language(invented_language):
    path, real, shuffled = invented_language

    def outcome(added, pack):
        return gate.check(
            f"{LONG_DRAFT}\n\n{added}", [LONG_DRAFT], policy=gate.Policy(pack=pack)
        ).outcome

    assert [outcome(shuffled, None), outcome(shuffled, path)] == ["pass", "block"]
    assert outcome(real, path) == outcome(LANGUAGES["en"], path) == "pass"
    assert set(signals(real, pack=path).values()) == {"ran"}


def test_a_missing_pack_is_an_error_and_never_a_pass(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        signals(LANGUAGES["en"], pack=str(tmp_path / "gone.pack"))


def test_no_data_is_loaded_until_it_is_needed():
    program = f"""
import sys, gate
from gate.writing.language import packaged_language
gate.check({LONG_DRAFT!r}, [{LONG_DRAFT!r}])
assert packaged_language.cache_info().currsize == 0
gate.check({LONG_DRAFT + LANGUAGES["en"]!r}, [{LONG_DRAFT!r}])
assert packaged_language.cache_info().currsize == 1
assert not {{"scipy", "wordfreq", "symspellpy", "pythainlp"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("name", [*LANGUAGES, "french", "japanese"])
def test_forty_words_in_no_order_are_mostly_caught(name):
    words, rng = words_in(REAL[name]), random.Random(0)
    salads = (space_of(REAL[name]).join(rng.choices(words, k=40)) for _ in range(40))
    assert sum(kept(salad, draft="")[1] >= 12 for salad in salads) <= 6


def test_an_unknown_word_is_judged_by_its_ending():
    layout = Layout.of(read("la el blorfación"))
    traits = grammar.traits_of(layout, np.arange(3), layout.scripts[0])
    la, el = grammar.grammar_of("es").affinities(traits, np.array([0, 1]), np.array([2, 2]))
    assert la > 0 > el


@quick
@given(
    st.lists(st.sampled_from(" ".join(REAL.values()).split()) | st.text(max_size=6)), st.randoms()
)
def test_padding_is_always_among_the_added_words(pieces, rng):
    words = read(" ".join(pieces))
    added = np.array([rng.random() < 0.7 for _ in range(len(words))], np.bool_)
    found = judge_added(words, added, None).padding
    assert not (found & ~added).any()


@quick
@given(st.integers(0, 10_000), st.integers(1, 9))
def test_runs_are_the_best_of_all_labellings(seed, length):
    rng = np.random.default_rng(seed)
    evidence, costs = rng.normal(1, 8, length), rng.uniform(runs.LEAST_EVIDENCE / 2, 12, length - 1)

    def worth(labels):
        ends = runs.LEAST_EVIDENCE / 2 * (labels[0] + labels[-1])
        return evidence @ labels - costs @ abs(np.diff(labels)) - ends

    best = max(itertools.product([0, 1], repeat=length), key=worth)
    assert runs.padded(evidence[None], costs).tolist() == list(map(bool, best))


def test_a_long_name_said_three_times_in_real_sentences_is_no_loop():
    own = (
        "Dad joined the North Shore Model Railway Club in spring. Soon the North Shore Model "
        "Railway Club filled our garage, so Mum sent the North Shore Model Railway Club a bill."
    )
    draft = "The harbour freezes every winter, and the boats are hauled up beside the church."
    assert gate.check(f"{draft}\n\n{own}", [draft]).outcome == "pass"


@pytest.mark.parametrize("size", [0, 10, 5_000, 100_000])
@pytest.mark.parametrize("below", [2**64, 2**20], ids=["hashes", "all in one part"])
def test_a_table_of_any_size_finds_what_it_lists_and_nothing_else(size, below):
    rng = np.random.default_rng(0)
    ids = rng.integers(below, size=size + 1000, dtype=np.uint64)
    listed = dict(zip(ids[:size].tolist(), itertools.count(1.0)))
    counts = Counts.of(np.array(list(listed), np.uint64), list(listed.values()))
    asked = np.append(ids, np.array([0, 2**64 - 1], np.uint64))
    assert counts[asked].tolist() == [listed.get(id, 0) for id in asked.tolist()]


def test_once_every_language_is_loaded_no_check_loads_one():
    identify.load_every_language()
    loaders = identify.packaged_language, identify.family
    before = [loader.cache_info().misses for loader in loaders]
    for passage in LANGUAGES.values():
        gate.check(passage, ["A draft."])
    assert [loader.cache_info().misses for loader in loaders] == before
