import pytest

import gate
from contributions import services
from contributions.testing import DRAFT, force_outcome, own_paragraph


def test_every_own_paragraph_earns_a_pass():
    verdicts = [gate.check(f"{DRAFT} {own_paragraph(seed)}", [DRAFT]) for seed in range(100)]
    assert {verdict.outcome for verdict in verdicts} == {"pass"}


@pytest.mark.parametrize("outcome", ["pass", "block", "review"])
def test_an_outcome_can_be_forced_for_a_while_with_no_worker(sent, item, outcome):
    with force_outcome(outcome):
        assert services.check_publish(item, "Hello.").outcome == outcome
    assert services.check_publish(item, "Hello again.").status == "pending"
