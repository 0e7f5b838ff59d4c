import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gate.stability.claims import find_claims


def values(text):
    return [claim.value for claim in find_claims(text)]


@pytest.mark.parametrize(
    "spellings",
    [
        ["three", "3", "Three", "3.0", "３", "٣", "3rd", "<b>3</b>", "&#51;"],
        ["1,000", "1000", "a thousand", "one thousand", "1k", "1\u202f000", "10\u200b00"],
        ["0.2 s", "200ms", "200 milliseconds", ".2 sec", "**200** ms", "200&nbsp;ms", "200\nms"],
        ["half an hour", "30 min", "thirty minutes", "0.5 h", "30-minute"],
        ["25%", "25 %", "twenty-five percent", "25 per cent"],
        ["1.5 GB", "1500 MB", "1,500mb"],
        ["1 KiB", "1024 bytes"],
        ["$1.5 million", "1,500,000 dollars"],
        ["one hundred and five", "105"],
        ["v2.0.0", "version 2.0", "2"],
        ["Python 3.10", "python3.10", "v3.10", ">=3.10"],
        ["4 October", "October 4", "4th of October"],
        ["https://Example.com/a", "https://example.com/a/.", "[docs](https://example.com/a)"],
        ["https://example.com/?a&b", '<a href="https://example.com/?a&amp;b">it</a>'],
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_of_one_value_agree(spellings):
    found = [values(f"it is {spelling} now") for spelling in spellings]
    assert len(found[0]) == 1
    assert found == [found[0]] * len(spellings)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("200 ms", "200 s"),
        ("1 GB", "1 GiB"),
        ("5%", "5"),
        ("-5", "5"),
        ("$5", "€5"),
        ("Python 3.10", "Python 3.1"),
        ("1.2.3", "1.2.4"),
        ("4 October", "4 May"),
        ("10:30", "30:10"),
        ("https://example.com/A", "https://example.com/a"),
        ("1" * 40, "1" * 39 + "2"),
    ],
)
def test_different_values_disagree(first, second):
    assert values(f"it is {first}") != values(f"it is {second}")


@pytest.mark.parametrize(
    "text",
    [
        "1. Install it\n2. Run it\n10) Stop it\n(4) Done",
        "## 2.1 Setup\n**3.** Go\nStep 4: rest",
        "Do this: 1. Install it. 2. Run it.",
        "Either (1) wait or (2) retry",
        "No one knows one of them [3].",
        "Use sha256 on x86, often, with someone tense.",
        '<p style="width: 100px" hidden>7 tries</p>',
    ],
)
def test_numbering_names_and_markup_are_not_claims(text):
    assert values(text) == []


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("See https://example.com/v2/a_(b).", ["https://example.com/v2/a_(b)"]),
        ("(See www.example.com), then 5.", ["www.example.com", "5"]),
        ("The least is 1. The most is 2. Pick any.", ["1", "2"]),
        ("Retries: 3. Then stop.", ["3"]),
        ("3.", ["3"]),
        ("It makes one retry in 3-5 days", ["one", "3", "5 days"]),
        ("two three, 1,2,3", ["two", "three", "1", "2", "3"]),
        ("最多重试3次", ["3"]),
        ("İİİ waits 5 seconds", ["5 seconds"]),
    ],
)
def test_a_claim_is_found_where_it_stands(text, claims):
    assert [text[claim.start : claim.end] for claim in find_claims(text)] == claims


@pytest.mark.parametrize("piece", ["9", "1.", ",000", ",00", "hundred ", "http://a)", "(", "*"])
def test_a_long_hostile_text_is_read_to_its_end(piece):
    assert values(f"1{piece * (20_000 // len(piece))} then 7 days")[-1] == ("s", "604800")


PIECES = "1|0|000|,|.|:|-| |\n|(|)|one|hundred|half a |k|ms|%|$|v|http://|WWW.|İ|²|٣|\u200b|<b>|May"


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=2)).map("".join))
def test_claims_are_in_order_and_inside_any_text(text):
    end = 0
    for claim in find_claims(text):
        assert end <= claim.start < claim.end <= len(text)
        end = claim.end


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 10**12))
def test_grouping_and_units_do_not_change_a_value(number):
    assert (
        values(f"wait {number * 1000:,} ms") == values(f"wait {number} s") == [("s", f"{number}")]
    )
