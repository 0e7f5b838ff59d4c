import math
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu

from gate.errors import InputError
from gate.text.words import read
from gate.writing import archive, controls, ladder
from gate.writing.axes import STATISTICS, Axis, measure
from gate.writing.documents import Document
from gate.writing.pack import Pack
from gate.writing.reference import z_scores
from gate.writing.score import score
from gate.writing.training import hold_out, train
from gate.writing.trigrams import Trigrams
from gate.writing.windows import Windows
from tests.support.library import DRAFTS, quick
from tests.writing.corpus import PASSAGES, documents, pack, training_documents

UNSEEN = documents(30, seed=7)
ANSWERS = documents(40, seed=8, sentences=7, prompted=True)


def scored(document, with_pack=True):
    return next(score([document], pack() if with_pack else None))


def statistics(text, prompt=""):
    values = measure(pack().model, Windows.cut([text]), [prompt])[0]
    return dict(zip((statistic.name for statistic in STATISTICS), values, strict=True))


@pytest.fixture(scope="module")
def report():
    return ladder.run(UNSEEN + ANSWERS, pack(), hold_out(training_documents())[0], texts=100)


def test_a_pack_ranks_each_rung_above_the_next(report):
    assert len(report.pairs) == 5
    assert min(pair.auroc.value for pair in report.pairs) > 0.9


def test_a_pack_catches_the_attacks_and_picks_the_right_answer(report):
    caught = {attack.name for attack in report.attacks if attack.passed}
    assert caught >= {"loop", "prompt echo", "keyword stuffing"}
    assert report.right_answer.value > 0.9


def test_damage_that_the_corpus_cannot_show_is_not_reported_as_followed(report):
    followed = {damage.name: damage.followed for damage in report.damages}
    assert len(followed) == 9
    assert followed["typos"]
    assert not followed["sentence order"]


def test_the_default_data_ranks_writing_above_salad_letters_and_loops():
    texts = [Document(text) for text in DRAFTS] * 3
    against = {row.name: row.auroc.value for row in ladder.run(texts, None).against_human}
    del against["shuffled sentences"]
    assert min(against.values()) >= 0.98


@pytest.mark.parametrize(
    ("rung", "axis"),
    [
        ("human", None),
        ("shuffled sentences", Axis.COHERENCE),
        ("shuffled words", Axis.SYNTAX),
        ("loop", Axis.INTEGRITY),
    ],
)
def test_a_score_names_the_axis_that_failed(rung, axis):
    pool = controls.passages(UNSEEN)
    make = controls.Spoiler(pool, random.Random(0)).rungs()[rung]
    failed = [scored(Document(" ".join(make(passage)))).failed for passage in pool[:30]]
    assert max(set(failed), key=failed.count) is axis


def test_the_penalties_follow_the_published_formula():
    result = scored(replace(ANSWERS[0], text="Xq the zzkv of the the wpl a. " * 8))
    excess = {axis: f.excess for axis, f in result.axes.items()}
    saturated = sum(30 * (1 - math.exp(-excess[axis] / 4)) for axis in (Axis.LEXICAL, Axis.SYNTAX))
    graded = 3 * excess[Axis.INTEGRITY] + excess[Axis.COHERENCE] + 8 * excess[Axis.RELEVANCE]
    assert min(excess[axis] for axis in (Axis.LEXICAL, Axis.INTEGRITY, Axis.RELEVANCE)) > 0
    assert result.penalty == pytest.approx(saturated + graded)
    assert result.value == pytest.approx(math.exp(-result.penalty / 5))


def test_statistics_have_the_values_that_counting_by_hand_gives():
    values = statistics(
        "The qqq was there. The qqq was there.", prompt="So the qqq was there, zzz?"
    )
    assert values["known_words"] == 0.75
    assert values["distinct_1grams"] == values["repeated_sentences"] == 0.5
    assert values["distinct_2grams"] == pytest.approx(4 / 7)
    assert values["halves_divergence"] == values["new_words"] == values["broken_off"] == 0
    assert values["prompt_echo"] == pytest.approx(2 / 5)
    assert values["well_formed"] == 1
    assert statistics("Aa bb. Cc dd.")["halves_divergence"] == 1
    assert statistics('it was (the "qq')["well_formed"] == pytest.approx(1 / 6)


def test_text_from_the_pack_counts_as_copied():
    copied = hold_out(training_documents())[0][0].text[:500].rpartition(" ")[0]
    assert statistics(copied)["copied"] == 1
    assert statistics(PASSAGES["languages"]["en"])["copied"] == 0


def test_without_a_prompt_relevance_is_off_and_says_why():
    assert scored(UNSEEN[0]).off == {Axis.RELEVANCE: "there is no prompt"}
    assert Axis.RELEVANCE in scored(ANSWERS[0]).axes


@pytest.mark.parametrize("with_pack", [True, False])
def test_a_text_with_no_words_scores_zero(with_pack):
    assert scored(Document(" ?! "), with_pack).value == 0


@pytest.mark.parametrize("language", PASSAGES["languages"])
def test_real_writing_scores_high_by_default_in_each_language(language):
    assert scored(Document(PASSAGES["languages"][language]), with_pack=False).failed is None


@quick
@given(st.lists(st.text(max_size=40) | st.sampled_from([d.text for d in ANSWERS]), max_size=5))
def test_a_text_scores_the_same_in_any_batch(texts):
    batch = [Document(text, prompt=texts[0]) for text in texts]
    together = [result.value for result in score(batch, pack())]
    assert together == pytest.approx([scored(document).value for document in batch], abs=1e-4)
    assert all(0 <= value <= 1 for value in together)


def test_long_texts_are_cut_into_windows_of_whole_sentences():
    windows = Windows.cut([UNSEEN[0].text])
    assert ((windows.sizes >= 300) & (windows.sizes <= 660)).all()
    assert " ".join(windows.sentences()[0]) == UNSEEN[0].text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_titles_decimals_and_wrapped_lines_end_no_sentence(line_end):
    first = "Mr. J. Hale paid 3.50 for the map, which he then left on the train to York."
    text = f'{first} "Never again."'.replace(" on the", f"{line_end}on the")
    assert Windows.cut([text]).sentences() == [[first, '"Never again."']]


def test_trigram_chances_sum_to_one():
    words = read("a b c. a b d. b c a. a b c.")
    model = Trigrams.learn(words.ids, words.opens_sentence)
    unigrams, total = model.unigrams, 0.0
    for token in unigrams.ids[:-1]:
        gain = model.gains(np.append(words.ids[:2], token), np.array([True, False, False]))[2]
        total += math.exp(gain) * (unigrams[np.array([token])][0] + 1)
    # The rest is kept for tokens that were never seen.
    assert 0.95 < total / (unigrams.total + len(unigrams) + 1) < 1


def test_z_scores_of_a_normal_reference_are_its_values_even_in_the_tails():
    knots = np.quantile(np.random.default_rng(0).normal(size=100_000), np.linspace(0.02, 0.98, 49))
    values = np.array([-9, -1, 0, 1.5, 6])
    assert z_scores(values, knots, 0.01) == pytest.approx(values, abs=0.1)


def test_auroc_agrees_with_scipy_where_there_are_ties():
    rng = np.random.default_rng(0)
    lower, higher = rng.integers(0, 5, 80), rng.integers(1, 6, 60)
    area = ladder.auroc(lower, higher, rng)
    assert area.value == pytest.approx(mannwhitneyu(higher, lower).statistic / (80 * 60))
    assert area.low < area.value < area.high


def test_the_reference_shares_no_document_with_the_counted_text():
    counted, held = hold_out(training_documents() * 2)
    assert not {d.text for d in counted} & {d.text for d in held}
    assert len(counted) + len(held) == len(training_documents())


def test_one_long_file_is_split_too():
    text = " ".join(document.text for document in training_documents())
    counted, held = hold_out([Document(text)])
    assert 0.15 < sum(len(d.text) for d in held) / len(text) < 0.3
    assert sum(len(d.text) for d in counted + held) == len(text)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([], "too little text"),
        (["Too short."], "too little text"),
        ([f"same old {n}. " * 400 for n in range(40)], "too little variety"),
    ],
)
def test_too_little_text_is_refused(texts, message):
    with pytest.raises(InputError, match=message):
        train(*hold_out([Document(text) for text in texts]))


def test_a_saved_pack_scores_as_before_and_holds_no_pickle(tmp_path):
    pack().save(path := tmp_path / "own.pack")
    assert list(score(ANSWERS, Pack.load(path))) == list(score(ANSWERS, pack()))
    with np.load(path, allow_pickle=False) as arrays:
        assert all(arrays[name].dtype != object for name in arrays)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("FORMAT", 99, "format 99"), ("_PROBE", "other words", "read words differently")],
)
def test_a_pack_of_another_release_is_refused(tmp_path, monkeypatch, name, value, message):
    with monkeypatch.context() as patch:
        patch.setattr(archive, name, value)
        pack().save(path := tmp_path / "own.pack")
    with pytest.raises(InputError, match=message):
        Pack.load(path)


@pytest.mark.parametrize("keep", [0, 100, -100])
def test_a_damaged_pack_is_refused(tmp_path, keep):
    pack().save(path := tmp_path / "own.pack")
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(InputError, match="damaged"):
        Pack.load(path)
