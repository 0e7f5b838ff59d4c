from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contributions import services
from contributions.models import Check
from contributions.services import history
from contributions.services.scoring import verdict_for
from gate import Policy
from tests.support.moderation import ADMIN, KIND, attempt, policy_form
from tests.support.texts import DRAFT, PARAGRAPH

WATCHFUL = Policy(min_share=0.02, min_words=12, watch_phrases=("glass eye",))


@pytest.fixture
def past(moderator):
    """Edits of many sizes, and every sort of attempt that a threshold has no say in."""
    services.save_policy(KIND, WATCHFUL)
    words = PARAGRAPH.split()
    item = attempt("edited", DRAFT).item
    for count in range(2, len(words), 3):
        services.check_publish(item, f"{DRAFT} {' '.join(words[:count])}")
    attempt(
        "other",
        f"{DRAFT} Gulls follow her home and she has named all of the rude ones after her aunts.",
        author="another",
    )
    attempt("copied", DRAFT, draft=None)
    attempt("by hand", "Just me.", draft=None)
    attempt("empty", "")
    eye = "The captain has a glass eye."
    attempt(
        "watched", f"{eye} He lost the real one to a goose, and still sends it a card.", draft=eye
    )


def passing(policy):
    return {c for c in Check.objects.all() if verdict_for(c, policy).outcome == "pass"}


@pytest.mark.parametrize(("percent", "words"), [(0, 0), (2, 5), (2, 30), (30, 1)])
def test_the_previews_counts_equal_a_real_recheck(moderator, past, percent, words):
    old = replace(WATCHFUL, confidence_forms=0)
    new = replace(old, min_share=percent / 100, min_words=words)
    before, after = passing(old), passing(new)
    form = policy_form(moderator, min_share=percent, min_words=words)
    shown = moderator.post(f"{ADMIN}/policyversion/preview", form).context["history"]

    assert before != after
    for name, flipped in [("newly_blocked", before - after), ("newly_passed", after - before)]:
        assert shown[name] == history.Tally(len(flipped), len({c.author_key for c in flipped}))
    assert (shown["held"], shown["ungated"]) == (2, 1)
    assert shown["count"] - shown["blocked"] + shown["ungated"] == len(after)


def test_with_abstention_on_a_recheck_differs_only_where_the_preview_says_it_may(past):
    policy = replace(WATCHFUL, min_words=20)
    preview = history.preview(history.load_history(KIND), WATCHFUL, policy)
    assert preview.close.any()
    for id, blocked, close in zip(preview.history.ids, preview.blocked, preview.close, strict=True):
        allowed = {"block" if blocked else "pass", *(["review"] if close else [])}
        assert verdict_for(Check.objects.get(pk=id), policy).outcome in allowed


def test_the_examples_are_the_nearest_on_each_side(moderator, past):
    sides = moderator.get(f"{ADMIN}/policyversion/").context["history"]["sides"]
    short, enough = ([row.check.credited_words for row, _ in side] for side in sides.values())
    credited = sorted(history.load_history(KIND).credited.tolist())
    assert short == [n for n in credited if n < 12][::-1][:3]
    assert enough == [n for n in credited if n >= 12][:3]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.floats(0, 1), st.integers(0, 50), st.lists(st.tuples(*[st.integers(0, 3000)] * 2)))
def test_a_margin_is_negative_exactly_when_words_are_needed(share, words, pairs):
    policy = Policy(min_share=min(share, 0.9), min_words=words)
    credited, total = np.array(pairs, np.int64).reshape(-1, 2).T
    short = history.margins(credited, total, policy) < 0
    assert short.tolist() == [policy.needed_words(*pair) > 0 for pair in pairs]


def test_the_trial_shows_the_unsaved_wording_and_watch_phrases(moderator, blocked):
    form = policy_form(
        moderator, message_needs_words="<b>{count}</b> more", watch_phrases="speaks only in"
    )
    page = moderator.post(f"{ADMIN}/policyversion/preview", form).text
    assert "&lt;/b&gt; more</p>" in page
    assert "The draft says “speaks only in”" in page
    assert services.current_policy(KIND).number == 1
