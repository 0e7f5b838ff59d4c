import pytest
from hypothesis import given
from hypothesis import strategies as st

import gate
from tests.support.library import ROOT, quick


def test_a_saved_policy_loads_equal(tmp_path):
    policy = gate.Policy(
        min_share=0.07, watch_phrases=["speaks only in"], messages={"empty": "Écris !"}
    )
    policy.save(tmp_path / "policy.json")
    assert gate.Policy.load(tmp_path / "policy.json") == policy


def test_a_policy_from_another_program_loads(tmp_path):
    (path := tmp_path / "policy.json").write_text('```json\n{"min_words": 15.0}\n```\n')
    assert gate.Policy.load(path).to_json() == gate.Policy(min_words=15).to_json()


def test_an_error_in_a_policy_file_names_the_file(tmp_path):
    (path := tmp_path / "strict.json").write_text('{"min_share": 3}')
    with pytest.raises(gate.InputError, match=r"strict\.json: min_share must be"):
        gate.Policy.load(path)


def test_the_default_policy_is_the_calibrated_file():
    assert gate.Policy.load(ROOT / "gate/default_policy.json") == gate.Policy()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"min_share": 3}, "min_share must be a number from 0 to 1, not 3"),
        ({"min_share": float("nan")}, "min_share must be a number"),
        ({"min_words": 1.5}, "min_words must be a whole number"),
        ({"min_words": True}, "min_words must be a whole number"),
        ({"strict": "no"}, "strict must be true or false"),
        ({"watch_phrases": "one"}, "watch_phrases must be a list"),
        ({"min_word": 3}, "min_word is not a setting"),
        ({"format": 2}, "this release reads format 1"),
        ({"messages": {"nope": "x"}}, "unknown code 'nope'"),
        ({"messages": {"empty": "{count}"}}, "which 'empty' does not have"),
        ([], "A policy is a JSON object"),
    ],
)
def test_a_wrong_setting_is_named(data, cause):
    with pytest.raises(gate.InputError, match=cause):
        gate.Policy.from_dict(data)


def test_a_rewording_is_text_and_not_a_format_string():
    policy = gate.Policy(min_words=20, messages={"needs_words": "{count} to go {count.real} }{"})
    assert (
        gate.check("a b", ["a b"], policy=policy).reasons[0].message == "20 to go {count.real} }{"
    )


@pytest.mark.parametrize(("total", "required"), [(10, 5), (100, 7), (101, 8), (100_000, 105)])
def test_the_bar_is_the_share_between_a_floor_and_a_ceiling(total, required):
    assert gate.Policy(min_share=0.07, min_words=5).required_words(total) == required


@quick
@given(st.floats(0, 1), st.integers(0, 50), st.integers(0, 60), st.integers(0, 3000))
def test_needed_words_are_the_fewest_that_meet_the_bar(share, minimum, credited, rest):
    policy, total = gate.Policy(min_share=share, min_words=minimum), credited + rest
    needed = policy.needed_words(credited, total)
    assert credited + needed >= policy.required_words(total + needed)
    assert not needed or credited + needed - 1 < policy.required_words(total + needed - 1)
