import pytest

from gate.errors import InputError
from gate.stability.drafts import Stability, score_paragraphs, score_samples

LONG = "the client waits for the server and then it tries the request again"


def test_the_install_paragraph_needs_approval_and_the_retry_paragraph_a_person(example):
    scores = score_paragraphs(example)
    assert scores["install"].verdict == "MODEL-DRAFT / HUMAN-APPROVE"
    assert scores["install"].divergent_claims == scores["install"].weak_evidence == ()
    assert scores["retry"].verdict == "HUMAN"
    assert set(scores["retry"].divergent_claims) == {"3", "5", "2", "200 ms", "100 ms", "250 ms"}


@pytest.mark.parametrize(
    ("stability", "verdict", "task"),
    [
        (Stability(0.90, ()), "MODEL-DRAFT / HUMAN-APPROVE", "Review"),
        (Stability(0.8999, ()), "MODEL-OUTLINE / HUMAN-NORMATIVE", "Write each"),
        (Stability(0.75, ()), "MODEL-OUTLINE / HUMAN-NORMATIVE", "Write each"),
        (Stability(0.7499, ()), "HUMAN", "Clarify"),
        (Stability(1.0, ("3",)), "HUMAN", "Find the source"),
        (Stability(1.0, (), legal=True), "HUMAN", "Write it yourself"),
    ],
)
def test_each_band_has_its_verdict_and_task(stability, verdict, task):
    assert stability.verdict == verdict
    assert stability.task.startswith(task)


def test_similarity_is_the_mean_jaccard_index_of_word_pairs():
    score = score_samples(["a b c d", "A, b. C d!", "a b c x"])
    assert score.similarity == pytest.approx((1 + 2 / 4 + 2 / 4) / 3)


def test_claims_that_agree_by_value_do_not_diverge():
    samples = ["three tries, 0.2 s apart", "3 tries, 200ms apart", "3 tries, 200 ms apart"]
    assert score_samples(samples).divergent_claims == ()


def test_a_claim_that_one_sample_lacks_diverges():
    assert score_samples([f"{LONG} twice", f"{LONG} 2 times", LONG]).divergent_claims == ("twice",)


def test_short_paragraphs_and_identical_samples_are_weak_evidence():
    assert score_samples(["Yes.", "No.", "Yes."]).weak_evidence == ("very short paragraph",)
    assert score_samples([LONG] * 3).weak_evidence == ("identical samples",)


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        ([LONG] * 2, "'p'.*at least 3"),
        ([LONG] * 101, "at most 100"),
        ([LONG, " ", LONG], "Sample 2 is empty"),
        ([LONG, None, LONG], "list of texts"),
        (LONG, "list of texts"),
        ([LONG, LONG, "a" * 200_001], "limit"),
    ],
)
def test_samples_that_cannot_be_scored_are_refused(samples, message):
    with pytest.raises(InputError, match=message):
        score_paragraphs({"p": samples})
