import krippendorff
import numpy as np
import pytest

from gate.stability import alpha as module
from gate.stability.alpha import alpha, cumulative, estimate
from gate.stability.levels import Level


def simulate(seed, items=60, runs=5, right=0.8):
    """Answers whose true alpha is `right` squared, on an uneven scale and with gaps."""
    chance = np.random.default_rng(seed)
    labels = chance.choice([-2, 0.5, 1, 7], (items, runs + 1), p=[0.4, 0.3, 0.2, 0.1])
    ratings = np.where(chance.random((items, runs)) < right, labels[:, :1], labels[:, 1:])
    return np.where(chance.random((items, runs)) < 0.25, np.nan, ratings)


@pytest.mark.parametrize("level", Level)
def test_alpha_equals_the_krippendorff_packages(level):
    for seed in range(20):
        ratings = simulate(seed, items=10 + 5 * seed, runs=2 + seed % 5, right=seed / 20)
        expected = krippendorff.alpha(ratings.T, level_of_measurement=level.value)
        assert alpha(ratings, level) == pytest.approx(expected, abs=1e-9)


def test_interval_alpha_keeps_its_precision_far_from_zero():
    ratings = simulate(0)
    assert alpha(ratings + 1e9, "interval") == pytest.approx(alpha(ratings, "interval"), abs=1e-9)


def test_the_interval_covers_the_true_alpha_about_95_times_in_100():
    found = [estimate(simulate(seed), replicates=400, seed=seed) for seed in range(400)]
    assert 0.925 <= np.mean([e.ci_lower <= 0.8**2 <= e.ci_upper for e in found]) <= 0.975


def test_repeating_the_runs_does_not_narrow_the_interval_as_new_items_would():
    few, many = (estimate(np.tile(simulate(0), times)) for times in (5, 50))
    assert many.ci_upper - many.ci_lower > 0.9 * (few.ci_upper - few.ci_lower)


def test_the_interval_depends_on_the_seed_and_not_on_the_batches(monkeypatch):
    whole = estimate(simulate(0), "ordinal")
    assert whole == estimate(simulate(0), "ordinal") != estimate(simulate(0), "ordinal", seed=1)
    monkeypatch.setattr(module, "BATCH_CELLS", 1000)
    assert estimate(simulate(0), "ordinal").ci_lower == pytest.approx(whole.ci_lower)


def test_each_cumulative_point_is_alpha_of_the_runs_so_far():
    ratings = simulate(1)
    none, *series = cumulative(ratings, range(1, 6))
    assert none is None
    assert [e.alpha for e in series] == pytest.approx([alpha(ratings[:, :n]) for n in range(2, 6)])


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("items", [1, 5])
def test_unanimous_labels_give_one(level, items):
    found = estimate(np.full((items, 3), 0.1), level)
    assert (found.alpha, found.ci_lower, found.ci_upper, found.unanimous) == (1, 1, 1, True)
