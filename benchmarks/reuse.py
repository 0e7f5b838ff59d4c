"""Both errors of the reuse index on real text, and what it stores.

    python -m benchmarks.reuse DATA

Half of the texts are indexed, as drafts of as many items. Passages of them are then pasted into
the other half, and the other half is also checked as it is. Texts on one prompt or subject fall on
both sides, which makes chance matches as likely as they get.
"""

import os
import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from benchmarks.corpus import rows
from gate.attribution.reading import Reading
from gate.text.words import ngrams, read

PASTES = 400
Texts = Sequence[str]


def corpora(data: Path) -> dict[str, list[str]]:
    found = {
        "stories by models": [row["text"] for row in rows(data, "hanna_llm_stories")],
        "paragraphs by models": [row["draft"] for row in rows(data, "lamp")],
        "texts by people": [
            row["text"]
            for name in ("dolly", "l2r", "hanna_human_rated")
            for row in rows(data, name)
            if row["author"] == "human"
        ],
        "Wikipedia, 8 languages": [
            part for row in rows(data, "xquad_wikipedia") for part in row["text"].split("\n\n")
        ],
    }
    return {name: list(dict.fromkeys(texts)) for name, texts in found.items()}


def passage(text: str, size: int, changed: float, chance: random.Random) -> str:
    """`size` words from anywhere in a text, with a share of them spelt backwards."""
    words = read(text, markup=False)
    first = chance.randrange(len(words) - size + 1)
    letters = list(text)
    for place in chance.sample(range(first, first + size), round(changed * size)):
        word = slice(words.starts[place], words.ends[place])
        letters[word] = reversed(letters[word])
    return "".join(letters[words.starts[first] : words.ends[first + size - 1]])


def runs(text: str, size: int) -> set[int]:
    return set(ngrams(read(text).ids, size).tolist())


def report_pastes(stored: Texts, hosts: Texts, reused_words: Callable[[str], int]) -> None:
    chance = random.Random(0)
    print("\n| Pasted words | Changed | Found | Words marked, of those pasted |\n|---|---|---|---|")
    for size, changed in (8, 0), (12, 0), (15, 0), (20, 0), (50, 0), (50, 0.1), (50, 0.2):
        long_enough = [text for text in stored if len(read(text)) >= size]
        marked = [
            reused_words(f"{chance.choice(hosts)}\n\n{passage(source, size, changed, chance)}")
            for source in chance.sample(long_enough, PASTES)
        ]
        found = [min(count, size) for count in marked if count]
        share = f"{sum(found) / size / len(found):.1%}" if found else ""
        print(f"| {size} | {changed:.0%} | {len(found) / PASTES:.1%} | {share} |")


def measure(data: Path) -> None:
    from django.core.management import call_command

    from contributions import passages, services
    from contributions.models import Check, Fingerprint
    from contributions.services import checks, reuse, scoring

    call_command("migrate", verbosity=0)
    texts = corpora(data)
    stored = [text for each in texts.values() for text in each[::2]]
    for number, text in enumerate(stored):
        services.record_draft(services.register_item(str(number), kind="k", author="a"), text)
    count, characters = Fingerprint.objects.count(), sum(map(len, stored))
    print(
        f"{len(stored):,} items, {count / characters * 5000:.0f} fingerprints per 5,000 characters"
    )

    by_hand = services.register_item("by hand", kind="k", author="b")
    known = set().union(*(runs(text, passages.PASSAGE_WORDS) for text in stored))
    unmatched = []
    print("\n| Unseen | Texts | Share 15 words in a row | Others matched | Others stopped |")
    print("|---|---|---|---|---|")
    for name, each in texts.items():
        others = [text for text in each[1::2] if not known & runs(text, passages.PASSAGE_WORDS)]
        decided = [checks.attempt(by_hand, text) for text in others]
        for check in decided:
            scoring.decide(check)
        unmatched += [check.text["text"] for check in decided if not check.reused]
        matched = [check for check in decided if check.reused]
        stopped = sum(not check.passed for check in matched)
        total = len(each[1::2])
        print(f"| {name} | {total} | {total - len(others)} | {len(matched)} | {stopped} |")

    def reused_words(text: str) -> int:
        return len(read(reuse.look_up(Check(item=by_hand), Reading.of(text, [])).reused))

    started = time.process_time()
    for text in unmatched:
        reused_words(text)
    seconds = time.process_time() - started
    print(f"\nA look-up that finds nothing: {seconds / len(unmatched) * 1000:.1f} ms of CPU")
    report_pastes(stored, unmatched, reused_words)


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ["DJANGO_SETTINGS_MODULE"] = "contributions.standalone.settings"
        os.environ["PUBLISH_GATE_DATA_DIR"] = folder
        os.environ["PUBLISH_GATE_DATABASE_URL"] = ""
        django.setup()
        measure(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
