"""Made-up history for the demo's admin. The authors are simulated; every verdict is real."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.utils import timezone

from contributions import services
from contributions.models import Check, Item
from contributions.models.moderation import Review
from contributions.services import reviews
from contributions.standalone.catalog.drafting import fixture
from contributions.standalone.catalog.models import KIND

PREFIX = "demo-data"
ITEMS, AUTHORS, DAYS = 150, 90, 84
# How many sentences an author has added before the first try, and how likely each number is.
FIRST_TRY = {0: 35, 1: 30, 2: 17, 3: 9, 4: 5, 6: 4}
APPEALING, RETRYING = 0.4, 0.8
# Appeals younger than this are left in the queue.
UNANSWERED = timedelta(days=21)
BETWEEN_TRIES = timedelta(minutes=7)


def seed() -> None:
    parts, rng, now = fixture("history"), Random(0), timezone.now()
    for number in range(ITEMS):
        author = f"{PREFIX}-author-{rng.randrange(AUTHORS)}"
        item = services.register_item(f"{PREFIX}-{number}", kind=KIND, author=author)
        age = timedelta(days=DAYS * (1 - (number + rng.random()) / ITEMS), hours=1)
        _attempt(item, now - age, parts, rng)


def _attempt(item: Item, when: datetime, parts: dict[str, Any], rng: Random) -> None:
    name, trade = rng.choice(parts["names"]), rng.choice(parts["trades"])
    body = " ".join(rng.sample(parts["sentences"], rng.randint(6, len(parts["sentences"]))))
    text = f"{name} the {trade}\n\n{body.format(name=name, trade=trade)}"
    services.record_draft(item, text, prompt=f"A {trade} with a secret.", collect=False)
    (sentences,) = rng.choices(list(FIRST_TRY), list(FIRST_TRY.values()))
    while True:
        text += "".join(_sentence(parts, rng) for _ in range(sentences))
        check = services.check_publish(item, text)
        if check.credited_words and reviews.can_appeal(check) and rng.random() < APPEALING:
            _appeal(check, when, rng.choice(parts["statements"]), approve=rng.random() < 1 / 2)
        if check.passed:
            with services.publishing(item, text):
                pass
        Check.objects.filter(pk=check.pk).update(
            created_at=when, decided_at=when, published_at=when if check.passed else None
        )
        if check.outcome != "block" or rng.random() > RETRYING:
            return
        when, sentences = when + BETWEEN_TRIES, rng.randint(1, 3)


def _sentence(parts: dict[str, Any], rng: Random) -> str:
    slots = ["who", "does", "what", *(slot for slot in ("when", "why") if rng.random() < 1 / 2)]
    return f" {' '.join(rng.choice(parts[slot]) for slot in slots)}."


def _appeal(check: Check, when: datetime, statement: str, *, approve: bool) -> None:
    row = Review.objects.filter(pk=reviews.appeal(check, statement).pk)
    row.update(created_at=when)
    if timezone.now() - when > UNANSWERED:
        reviews.decide(check, approve=approve, note="Demo data.")
        row.update(decided_at=when)
